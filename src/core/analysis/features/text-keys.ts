import { sum } from '../../base/collections';
import type { SparseSetsBuilder } from '../../corpus/sparse-sets';
import { COARSE, LENSES, MARKS, RELATIONS, TEXT_FAMILIES, wordPattern, type Lens } from './families';
import { KIND, KIND_BITS, KIND_MASK, LONGEST_READ, tokeniser } from './tokens';

/** For each lens, where its families start, and a bit for each relation that makes a feature. */
const FAMILIES_OF = new Map(
  Object.values(LENSES).map((lens) => {
    const first = TEXT_FAMILIES.findIndex((family) => family.lens === lens);
    return [lens, { first, wanted: sum(RELATIONS.map((_, at) => Number(TEXT_FAMILIES[first + at].belief > 0) << at)) }];
  }),
);

/** Gives each pattern that a corpus holds a number, from 1 up, and says what is known of it. */
class PatternNumbers {
  /** For each lens and pattern, its number, or 0 until it is met. */
  readonly ofLens = new Map(Object.values(LENSES).map((lens) => [lens, new Int32Array(2 ** lens.bits)]));
  readonly patterns = [0];
  readonly firstFamilies = [0];
  readonly wanted: Uint8Array;
  /** Two for each number: the shorter patterns that it hands its count to, or 0. */
  readonly parts: Int32Array;

  constructor(capacity: number) {
    this.wanted = new Uint8Array(capacity);
    this.parts = new Int32Array(2 * capacity);
  }

  numberOf(lens: Lens, pattern: number): number {
    const numbers = this.ofLens.get(lens)!;
    if (numbers[pattern]) return numbers[pattern];
    const [part, otherPart] = this.partsOf(lens, pattern);
    const number = this.patterns.push(pattern) - 1;
    ({ first: this.firstFamilies[number], wanted: this.wanted[number] } = FAMILIES_OF.get(lens)!);
    this.parts[2 * number] = part;
    this.parts[2 * number + 1] = otherPart;
    return (numbers[pattern] = number);
  }

  private partsOf(lens: Lens, pattern: number): [number, number] {
    if (lens === LENSES.triples) return [this.numberOf(LENSES.pairs, pattern % 2 ** LENSES.pairs.bits), 0];
    if (lens !== LENSES.pairs) return [0, 0];
    const [first, last] = [COARSE[pattern >> KIND_BITS], COARSE[pattern & KIND_MASK]];
    // Read coarsely, neighbouring words are one word, and neighbouring blanks one blank.
    const merged = first === last && (last === KIND.word || last === KIND.space);
    return [
      this.numberOf(LENSES.singles, pattern & KIND_MASK),
      merged ? 0 : this.numberOf(LENSES.coarsePairs, (first << KIND_BITS) | last),
    ];
  }
}

/** A text feature's key is four times its pattern's number, plus its relation. */
export interface TextKeyReader {
  read(inputText: string | undefined, outputText: string | undefined, keys: SparseSetsBuilder): void;
  keyCount(): number;
  familyOf(key: number): number;
  patternOf(key: number): number;
}

const isWhole = (text: string | undefined): boolean => text !== undefined && text.length <= LONGEST_READ;

/**
 * Finds an execution's text features, by counting each pattern in its input and in its output. Singles and pairs are
 * not counted token by token: each triple hands its count to the pair that ends it, and each pair to its single and
 * its coarse pair. Like `tokeniser`, it is a closure over arrays that never grow, and avoids branches.
 */
export function textKeyReader(longest: number, total: number): TextKeyReader {
  const lenses = Object.values(LENSES);
  const capacity = 2 + Math.min(sum(lenses.map(({ bits }) => 2 ** bits)), lenses.length * (2 * total + 1));
  const { kinds, spellings, read: readTokens } = tokeniser(longest);
  const known = new PatternNumbers(capacity);
  const { wanted, parts } = known;
  const [triples, markPairs, words] = [LENSES.triples, LENSES.markPairs, LENSES.words].map((lens) =>
    known.ofLens.get(lens)!,
  );
  const [tripleMask, pairMask] = [triples.length - 1, markPairs.length - 1];
  const [kindBits, lastWordKind, isMark] = [KIND_BITS, KIND.foreign, MARKS.map(Math.sign)];
  /** Two for each number: its counts in the input and in the output, which are 0 between executions. */
  const counts = new Int32Array(2 * capacity);
  /** The patterns of this execution, each before its parts. */
  const met = new Int32Array(capacity);
  const found = new Uint32Array(RELATIONS.length * capacity);
  const marks = new Uint8Array(kinds.length);
  const wordSpellings = new Int32Array(kinds.length);
  const above0 = (value: number): number => -value >>> 31;

  /** Gives the new length of `met`, as does `count`. */
  const add = (metCount: number, number: number, before: number, after: number): number => {
    const isNew = 1 - above0(counts[2 * number] | counts[2 * number + 1]);
    met[metCount] = number;
    counts[2 * number] += before;
    counts[2 * number + 1] += after;
    return metCount + isNew;
  };

  const count = (metCount: number, text: string, before: number, after: number): number => {
    const length = readTokens(text);
    let [markCount, wordCount] = [0, 0];
    for (let token = 1, run = (KIND.edge << kindBits) | KIND.edge; token < length; token++) {
      const kind = kinds[token];
      run = ((run << kindBits) | kind) & tripleMask;
      metCount = add(metCount, triples[run] || known.numberOf(LENSES.triples, run), before, after);
      marks[markCount] = kind;
      markCount += isMark[kind];
      wordSpellings[wordCount] = spellings[token];
      wordCount += 1 - above0(kind - lastWordKind);
    }
    for (let at = 0, run: number = KIND.edge; at < markCount; at++) {
      run = ((run << kindBits) | marks[at]) & pairMask;
      metCount = add(metCount, markPairs[run] || known.numberOf(LENSES.markPairs, run), before, after);
    }
    for (let at = 0; at < before * wordCount; at++) {
      const word = wordPattern(wordSpellings[at]);
      metCount = add(metCount, words[word] || known.numberOf(LENSES.words, word), 1, 0);
    }
    return metCount;
  };

  const listKeys = (metCount: number, possible: number): number => {
    let length = 0;
    for (let at = 0; at < metCount; at++) {
      const number = met[at];
      const before = counts[2 * number];
      const after = counts[2 * number + 1];
      counts[2 * number] = counts[2 * number + 1] = 0;
      if (parts[2 * number]) metCount = add(metCount, parts[2 * number], before, after);
      if (parts[2 * number + 1]) metCount = add(metCount, parts[2 * number + 1], before, after);
      const relations = wanted[number] & possible;
      const key = 4 * number;
      found[length] = key;
      found[(length += relations & above0(before - after))] = key + 1;
      found[(length += (relations >> 1) & above0(after - before))] = key + 2;
      found[(length += (relations >> 2) & above0(before))] = key + 3;
      length += (relations >> 3) & above0(after);
    }
    return length;
  };

  return {
    read(inputText, outputText, keys) {
      let metCount = 0;
      if (inputText !== undefined) metCount = count(metCount, inputText, 1, 0);
      if (outputText !== undefined) metCount = count(metCount, outputText, 0, 1);
      // Only two whole texts can tell what was lost or gained.
      keys.addAll(found.subarray(0, listKeys(metCount, isWhole(inputText) && isWhole(outputText) ? 0b1111 : 0b1100)));
    },
    keyCount: () => 4 * known.patterns.length,
    familyOf: (key) => known.firstFamilies[key >> 2] + (key & 3),
    patternOf: (key) => known.patterns[key >> 2],
  };
}
