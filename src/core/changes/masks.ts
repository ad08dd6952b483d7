import type { Settings } from '../settings/settings';

export const MASK = '‹masked›';

/** `id` names the execution in the error, should a mask run away. */
export type Mask = (text: string, id?: string) => string;

/** Maps items, and throws an `InputError` if a pattern takes too long over one. */
interface Limit {
  map<T extends { id?: string }, R>(items: readonly T[], work: (item: T) => R): R[];
}

let limitOn: (what: () => string) => Limit = () => ({ map: (items, work) => items.map(work) });

/**
 * Only the runtime can stop a match, so whatever reads users' settings lends its limit here. The limit is not kept in
 * the settings, since a copy of them would lose it unnoticed.
 */
export function limitMasks(limit: typeof limitOn): void {
  limitOn = limit;
}

function batchMasker({ masks }: Settings): (texts: readonly { text: string; id?: string }[]) => string[] {
  const patterns = masks.map((source) => new RegExp(source, 'gm'));
  if (patterns.length === 0) return (texts) => texts.map(({ text }) => text);
  let running = patterns[0];
  const limit = limitOn(() => `the mask /${running.source}/ in carial.json`);
  return (texts) =>
    limit.map(texts, ({ text }) =>
      patterns.reduce((masked, pattern) => masked.replace((running = pattern), MASK), text),
    );
}

/** Replaces the noise that the settings name, so that two outputs can be compared. */
export function maskerOf(settings: Settings): Mask {
  const maskEach = batchMasker(settings);
  return (text, id) => maskEach([{ text, id }])[0];
}
