import type { Corpus } from '../corpus/corpus';
import { kept } from '../corpus/kept';
import { hashText } from '../hash';
import type { LogEntry, Seen } from './entries';
import { contentKey, seenOf } from './seen';

// A verdict can vouch only for executions that were there to be chosen. So the first verdict or acceptance on a changed
// corpus carries a census: a short hash of each execution that no earlier census in the log holds.

const DIGITS = 6;
const BASE = 36;

// With no input, only the id tells two equal outputs apart.
const tokenOf = (seen: Seen): number =>
  hashText(seen.inputHash === undefined ? `${seen.id} ${contentKey(seen)}` : contentKey(seen)) % BASE ** DIGITS;

const tokensOf = kept('census', ({ executions }: Corpus) =>
  Uint32Array.from(executions, (execution) => tokenOf(seenOf(execution))),
);

/** For each execution, the position among `censuses` of the first that holds it, or their number if none does. */
export function firstCounted(corpus: Corpus, censuses: readonly string[]): Uint32Array {
  if (censuses.length === 0) return new Uint32Array(corpus.size);
  const positions = new Map<number, number>();
  for (let position = censuses.length - 1; position >= 0; position--) {
    const census = censuses[position];
    for (let at = 0; at < census.length; at += DIGITS)
      positions.set(parseInt(census.slice(at, at + DIGITS), BASE) | 0, position);
  }
  const positionOf = (token: number): number => positions.get(token | 0) ?? censuses.length;
  const first = tokensOf(corpus).map(positionOf);
  for (const [id, outputHashes] of corpus.alikeOutputs ?? []) {
    const index = corpus.indexOf.get(id);
    if (index === undefined) continue;
    const seen = seenOf(corpus.executions[index]);
    for (const outputHash of outputHashes)
      first[index] = Math.min(first[index], positionOf(tokenOf({ ...seen, outputHash })));
  }
  return first;
}

export const censusesIn = (entries: readonly LogEntry[]): string[] => entries.flatMap(({ census }) => census ?? []);

/** The census that the log lacks, if it lacks any execution. */
export function nextCensus(corpus: Corpus, censuses: readonly string[]): string | undefined {
  const first = firstCounted(corpus, censuses);
  const uncounted = tokensOf(corpus).filter((_, index) => first[index] === censuses.length);
  return Array.from(uncounted, (token) => token.toString(BASE).padStart(DIGITS, '0')).join('') || undefined;
}
