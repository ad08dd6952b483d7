import { isBlank, isWord, KIND, type Tokens } from './tokens';

/** One way to read a text as overlapping runs of tokens. Each run is a pattern, known by a number below 2^bits. */
export interface Lens {
  /** Tokens in a run. */
  readonly length: number;
  readonly bits: number;
  /** What each kind of token is read as, or 0 to look past it. Without it, words are read by their spelling. */
  readonly symbols?: Uint8Array;
  /** Reads neighbouring words, or neighbouring blanks, as one. */
  readonly merges?: boolean;
}

const symbolTable = (read: (kind: number) => number): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, kind) => read(kind));

const isValue = (kind: number): boolean => isWord(kind) || kind === KIND.number;

const EXACT = symbolTable((kind) => kind);
const COARSE = symbolTable((kind) => (isValue(kind) ? KIND.word : isBlank(kind) ? KIND.spaces : kind));
const MARKS = symbolTable((kind) => (isValue(kind) || kind === KIND.spaces || kind === 0x20 ? 0 : kind));

export const LENSES = {
  singles: { length: 1, bits: 8, symbols: EXACT },
  pairs: { length: 2, bits: 16, symbols: EXACT },
  triples: { length: 3, bits: 18, symbols: EXACT },
  coarsePairs: { length: 2, bits: 16, symbols: COARSE, merges: true },
  markPairs: { length: 2, bits: 16, symbols: MARKS },
  words: { length: 1, bits: 18 },
} satisfies Record<string, Lens>;

const GOLDEN = 0x9e3779b1;

/**
 * Writes the text's patterns to `patterns`, in order, and returns how many there are. If given, `tokenAt` receives
 * the token at which each symbol starts, so that pattern i runs from `tokenAt[i]` to `tokenAt[i + length - 1]`.
 */
export function readPatterns(tokens: Tokens, lens: Lens, patterns: Int32Array, tokenAt?: number[]): number {
  const { kinds, spellings } = tokens;
  const { length, bits, symbols, merges } = lens;
  let count = 0;
  if (!symbols) {
    for (let token = 0; token < tokens.length; token++) {
      if (!isWord(kinds[token])) continue;
      tokenAt?.push(token);
      patterns[count++] = Math.imul(spellings[token], GOLDEN) >>> (32 - bits);
    }
    return count;
  }
  const mask = (1 << (8 * length)) - 1;
  const hashed = 8 * length > bits;
  for (let token = 0, run = 0, read = 0; token < tokens.length; token++) {
    const symbol = symbols[kinds[token]];
    if (symbol === 0 || (merges && symbol === (run & 0xff) && (symbol === KIND.word || symbol === KIND.spaces)))
      continue;
    tokenAt?.push(token);
    run = ((run << 8) | symbol) & mask;
    if (++read >= length) patterns[count++] = hashed ? Math.imul(run, GOLDEN) >>> (32 - bits) : run;
  }
  return count;
}
