import { getOrAdd, groupBy, hashText, memoize, sum } from '../../base/collections';
import type { Corpus, Execution } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import type { Census, LogEntry, Seen } from './entries';

export const seenOf = ({ id, input, output, prediction }: Execution): Seen => ({
  id,
  inputHash: input?.hash,
  outputHash: output?.hash,
  predicted: prediction?.label,
});

export const contentKey = ({ inputHash, outputHash, predicted }: Seen): string =>
  `${inputHash} ${outputHash} ${predicted}`;

const indexByContent = memoize(
  (corpus: Corpus) => new Map(corpus.executions.map((execution, index) => [contentKey(seenOf(execution)), index])),
);

/** The execution that still shows what a reviewer saw: under the same id, or else with the same input under another. */
export function findSeen(corpus: Corpus, seen: Seen): number | undefined {
  const index = corpus.indexOf.get(seen.id);
  if (index !== undefined) {
    const now = seenOf(corpus.executions[index]);
    const alike = seen.outputHash !== undefined && corpus.alikeOutputs?.get(seen.id)?.has(seen.outputHash);
    if (contentKey(now) === contentKey(alike ? { ...seen, outputHash: now.outputHash } : seen)) return index;
  }
  return seen.inputHash === undefined ? undefined : indexByContent(corpus).get(contentKey(seen));
}

const indicesByInput = memoize((corpus: Corpus) =>
  groupBy(corpus.executions.keys(), (index) => corpus.executions[index].input?.hash),
);

/** The one execution that has the input which a reviewer saw under another id. */
export function findRenamed(corpus: Corpus, { inputHash }: Seen): number | undefined {
  const indices = inputHash === undefined ? undefined : indicesByInput(corpus).get(inputHash);
  return indices?.length === 1 ? indices[0] : undefined;
}

/** Differs once any execution is added, removed or changed, whatever their order. */
export const fingerprintOf = memoize((corpus: Corpus): string => {
  const total = corpus.executions.reduce((sum, execution) => sum + hashText(contentKey(seenOf(execution))), 0);
  return `${corpus.size}-${total.toString(36)}`;
});

// A verdict can vouch only for executions that were there to be chosen. So each verdict names the version of the corpus
// that it was given on, and the first on each version carries a census: a short hash, or token, of each execution that
// is in just one of that version and an earlier one.

const DIGITS = 6;
const BASE = 36;

// With no input, only the id tells two equal outputs apart.
const tokenOf = (seen: Seen): number =>
  (hashText(seen.inputHash === undefined ? `${seen.id} ${contentKey(seen)}` : contentKey(seen)) % BASE ** DIGITS) | 0;

const tokensOf = kept('census', ({ executions }: Corpus) =>
  Int32Array.from(executions, (execution) => tokenOf(seenOf(execution))),
);

/** By index, the tokens of earlier outputs that differ from today's only in masked noise. */
function alikeTokens(corpus: Corpus): Map<number, number[]> {
  const alike = new Map<number, number[]>();
  for (const [id, outputHashes] of corpus.alikeOutputs ?? []) {
    const index = corpus.indexOf.get(id);
    if (index === undefined) continue;
    const seen = seenOf(corpus.executions[index]);
    for (const outputHash of outputHashes) getOrAdd(alike, index, () => []).push(tokenOf({ ...seen, outputHash }));
  }
  return alike;
}

/** The versions that a log has a census of. A set of them is a number with one bit for each. */
export class Versions {
  readonly bits = new Map<string, bigint>();
  /** For each token, the versions that hold it. */
  private readonly holders = new Map<number, bigint>();

  constructor(entries: readonly LogEntry[]) {
    const censuses = new Map<string, Census>();
    for (const { corpus, census } of entries) if (census && !censuses.has(corpus!)) censuses.set(corpus!, census);
    for (const name of censuses.keys()) this.bits.set(name, 1n << BigInt(this.bits.size));
    // A token in a census is switched for that version, and for all that were told by their difference from it.
    const heirs = new Map(this.bits);
    for (const [name, { since, tokens }] of [...censuses].reverse()) {
      const switched = heirs.get(name)!;
      if (heirs.has(since!)) heirs.set(since!, heirs.get(since!)! | switched);
      for (let at = 0; at < tokens.length; at += DIGITS) {
        const token = parseInt(tokens.slice(at, at + DIGITS), BASE) | 0;
        this.holders.set(token, this.holders.has(token) ? this.holders.get(token)! ^ switched : switched);
      }
    }
  }

  /** For each execution, the versions that had it as it is now. */
  presenceOf(corpus: Corpus): bigint[] {
    if (this.bits.size === 0) return Array<bigint>(corpus.size).fill(0n);
    const presence = Array.from(tokensOf(corpus), (token) => this.holders.get(token) ?? 0n);
    for (const [index, tokens] of alikeTokens(corpus))
      for (const token of tokens) presence[index] |= this.holders.get(token) ?? 0n;
    return presence;
  }

  /** What an entry says of the corpus as it is now: the version's name, and a census if the log has none of it. */
  describe(corpus: Corpus): { corpus: string; census?: Census } {
    const [since, bit] = [...this.bits].at(-1) ?? [undefined, 0n];
    const wasThere = (token: number): boolean => Boolean((this.holders.get(token) ?? 0n) & bit);
    const tokens = tokensOf(corpus).slice();
    for (const [index, alike] of alikeTokens(corpus)) tokens[index] = alike.find(wasThere) ?? tokens[index];
    const name = `${corpus.size}-${Math.abs(sum(tokens)).toString(BASE)}`;
    if (this.bits.has(name)) return { corpus: name };
    const switched = new Set(tokens);
    for (const token of this.holders.keys()) if (wasThere(token) && !switched.delete(token)) switched.add(token);
    const written = Array.from(switched, (token) => (token >>> 0).toString(BASE).padStart(DIGITS, '0'));
    return { corpus: name, census: { since, tokens: written.join('') } };
  }
}

/** How many distinct executions a version had. */
export const sizeOfVersion = (name: string): number => parseInt(name);
