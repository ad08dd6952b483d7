import type { Settings } from '../settings/settings';

export const MASK = '‹masked›';

export type Mask = (text: string) => string;

/** Replaces the noise that the settings name, so that two outputs can be compared. */
export function maskerOf({ masks }: Settings): Mask {
  const patterns = masks.map((source) => new RegExp(source, 'gm'));
  return (text) => patterns.reduce((masked, pattern) => masked.replace(pattern, MASK), text);
}
