import type { Settings } from '../settings/settings';
import type { Content } from './corpus';

export const MASK = '‹masked›';

/** `id` names the execution in the error, should a mask run away. */
export type Mask = (text: string, id?: string) => string;

/** Maps items, and throws an `InputError` if a pattern takes too long over one. */
interface Limit {
  map<T extends { id?: string }, R>(items: readonly T[], work: (item: T) => R): R[];
}

const NO_LIMIT: Limit = { map: (items, work) => items.map(work) };

let limitOn: (what: () => string) => Limit = () => NO_LIMIT;

/**
 * Only the runtime can stop a match, so whatever reads users' settings lends its limit here. The limit is not kept in
 * the settings, since a copy of them would lose it unnoticed.
 */
export function limitMasks(limit: typeof limitOn): void {
  limitOn = limit;
}

/** Call `mask` only within `limit`. */
function compile({ masks }: Settings): { mask: (text: string) => string; limit: Limit } {
  const patterns = masks.map((source) => new RegExp(source, 'gm'));
  let running: RegExp | undefined = patterns[0];
  return {
    mask: (text) => patterns.reduce((masked, pattern) => masked.replace((running = pattern), MASK), text),
    limit: running ? limitOn(() => `the mask /${running!.source}/ in carial.json`) : NO_LIMIT,
  };
}

/** Replaces the noise that the settings name, so that two outputs can be compared. */
export function maskerOf(settings: Settings): Mask {
  const { mask, limit } = compile(settings);
  return (text, id) => limit.map([{ id }], () => mask(text))[0];
}

/**
 * For each pair of outputs, whether they are texts that differ in no more than noise. Setting the limit costs more than
 * most matches, so for many outputs this is far quicker than a `Mask`.
 */
export function alikeWhenMasked(
  settings: Settings,
  pairs: readonly { id: string; before?: Pick<Content, 'text'>; after?: Pick<Content, 'text'> }[],
): boolean[] {
  const { mask, limit } = compile(settings);
  return limit.map(pairs, (pair) => {
    const [before, after] = [pair.before?.text(), pair.after?.text()];
    return before !== undefined && after !== undefined && mask(before) === mask(after);
  });
}
