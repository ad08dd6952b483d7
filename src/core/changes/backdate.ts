import { getOrAdd, memoize } from '../collections';
import type { Corpus, Execution } from '../corpus/corpus';
import type { EntryOf } from '../review/entries';
import { findSeen, fingerprintOf, seenOf } from '../review/seen';

type SignatureEntry = EntryOf<'signature'>;

/** Those of the executions that the signature of this description matches. Undefined if it cannot be tried. */
export type Matcher = (description: string, executions: Execution[]) => Promise<Execution[] | undefined>;

interface EarlierCorpus {
  before: Corpus;
  /** The indices at which it differs from today's. */
  changed: readonly number[];
}

/** By description. The editor asks again after each verdict. */
const knownMatches = memoize<EarlierCorpus, Map<string, ReturnType<Matcher>>>(() => new Map());

/**
 * A signature that was applied to today's outputs, as it would read had it been applied before they changed. Where it
 * cannot be tried on the old outputs, they keep the matches that the symptom's `former` signature gave them.
 */
export async function backdated(
  entry: SignatureEntry,
  former: SignatureEntry | undefined,
  earlier: EarlierCorpus,
  match: Matcher,
): Promise<SignatureEntry> {
  const { before, changed } = earlier;
  const { description } = entry;
  const oldOutputs = changed.map((index) => before.executions[index]);
  const found = await getOrAdd(knownMatches(earlier), description, () => match(description, oldOutputs));
  const changedIndices = new Set(changed);
  const onUnchanged = entry.matches.filter((seen) => !changedIndices.has(before.indexOf.get(seen.id) ?? -1));
  const onOld =
    found?.map(seenOf) ?? former?.matches.filter((seen) => changedIndices.has(findSeen(before, seen) ?? -1));
  const isWhole =
    found !== undefined || (former?.description === description && former.tried === fingerprintOf(before));
  return { ...entry, tried: isWhole ? fingerprintOf(before) : '', matches: [...onUnchanged, ...(onOld ?? [])] };
}
