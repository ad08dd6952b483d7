import type { Settings } from '../settings/settings';

export const MASK = '‹masked›';

/** Replaces the noise that the settings name, so that two outputs can be compared. */
export function maskerOf({ masks }: Settings): (text: string) => string {
  const patterns = masks.map((source) => new RegExp(source, 'gm'));
  return (text) => patterns.reduce((masked, pattern) => masked.replace(pattern, MASK), text);
}
