import { isBlank, isSpace, isWord, KIND, KIND_BITS, type Tokens } from './tokens';

/** One way to read a text as overlapping runs of tokens. Each run is a pattern, known by a number below 2^bits. */
export interface Lens {
  /** Tokens in a run. */
  readonly length: number;
  readonly bits: number;
  /** What each kind of token is read as, or 0 to look past it. Without it, words are read by their spelling. */
  readonly symbols?: Uint8Array;
}

const symbolTable = (read: (kind: number) => number): Uint8Array =>
  Uint8Array.from({ length: 2 ** KIND_BITS }, (_, kind) => read(kind));

const isValue = (kind: number): boolean => isWord(kind) || kind === KIND.number;

const EXACT = symbolTable((kind) => kind);
export const COARSE = symbolTable((kind) => (isValue(kind) ? KIND.word : isBlank(kind) ? KIND.space : kind));
export const MARKS = symbolTable((kind) => (isValue(kind) || isSpace(kind) ? 0 : kind));

const runsOf = (length: number, symbols: Uint8Array): Lens => ({ length, bits: length * KIND_BITS, symbols });

export const LENSES = {
  singles: runsOf(1, EXACT),
  coarsePairs: runsOf(2, COARSE),
  pairs: runsOf(2, EXACT),
  triples: runsOf(3, EXACT),
  markPairs: runsOf(2, MARKS),
  words: { length: 1, bits: 20 } as Lens,
};

export const wordPattern = (spelling: number): number => Math.imul(spelling, 0x9e3779b1) >>> (32 - LENSES.words.bits);

/** The first places, at most `most`, where a text has a pattern, as [start, end] in UTF-16 units. */
export function findPattern(
  tokens: Tokens,
  { length, bits, symbols }: Lens,
  pattern: number,
  most: number,
): number[][] {
  const { kinds, starts, spellings } = tokens;
  const found: number[][] = [];
  const recentStarts = Array<number>(length).fill(0);
  let run: number = KIND.edge;
  for (let token = 0, read = 0; token < tokens.length && found.length < most; token++) {
    if (symbols ? symbols[kinds[token]] === 0 : !isWord(kinds[token])) continue;
    run = symbols ? ((run << KIND_BITS) | symbols[kinds[token]]) & ((1 << bits) - 1) : wordPattern(spellings[token]);
    recentStarts[read++ % length] = starts[token];
    if (token > 0 && run === pattern) found.push([recentStarts[read % length], starts[token + 1]]);
  }
  return found;
}

/** `lost` and `gained` say that the output holds a pattern fewer or more times than the input does. */
export const RELATIONS = ['lost', 'gained', 'input', 'output'] as const;
export type Relation = (typeof RELATIONS)[number];

/** Features of one sort. The family's `belief`, the prior odds that it holds a defect's trigger, is split among them. */
export interface Family {
  belief: number;
  /** A feature of fewer executions than this is dropped. */
  least?: number;
}

export interface TextFamily extends Family {
  lens: Lens;
  relation: Relation;
}

/** For each lens, the belief in each of `RELATIONS`. What the program changed counts for most. */
const BELIEFS: [Lens, number[]][] = [
  [LENSES.singles, [1, 1, 0, 0]],
  [LENSES.coarsePairs, [2, 2, 0, 0]],
  [LENSES.pairs, [2, 2, 0.5, 0.5]],
  [LENSES.triples, [1, 1, 0.5, 0.5]],
  [LENSES.markPairs, [0, 0, 0.5, 0.5]],
  [LENSES.words, [0, 0, 0.5, 0]],
];

/** Plainest first: of features that the same executions have, the first speaks for all. */
export const TEXT_FAMILIES: TextFamily[] = BELIEFS.flatMap(([lens, beliefs]) =>
  // Most words are in one or two executions, and say nothing of the rest.
  RELATIONS.map((relation, at) => ({ lens, relation, belief: beliefs[at], least: lens === LENSES.words ? 3 : 1 })),
);

/** Every family. A feature names its own by its position here. */
export const FAMILIES: Family[] = [...TEXT_FAMILIES];

export const FUNCTIONS = FAMILIES.push({ belief: 2 }) - 1;
export const LINES = FAMILIES.push({ belief: 1 }) - 1;
export const TRAITS = FAMILIES.push({ belief: 0.5 }) - 1;
