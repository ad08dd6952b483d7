import type { SparseSetsBuilder } from '../corpus/sparse-sets';
import { RELATIONS, TEXT_FAMILIES } from './families';
import { COARSE, type Lens, LENSES, MARKS, wordPattern } from './patterns';
import { isWord, KIND, KIND_BITS, LONGEST_READ, Tokens } from './tokens';

const KIND_MASK = (1 << KIND_BITS) - 1;
const PAIR_MASK = (1 << (2 * KIND_BITS)) - 1;
const TRIPLE_MASK = (1 << (3 * KIND_BITS)) - 1;

/** What is kept of each pattern, side by side for the cache's sake. The counts are 0 between executions. */
const INPUT_COUNT = 0;
const OUTPUT_COUNT = 1;
const FIRST_FAMILY = 2;
const PATTERN = 3;
const WANTED = 4;
const PART = 5;
const OTHER_PART = 6;
const FIELDS = 8;

interface Numbering {
  /** For each pattern, its number, or 0 until it is met. */
  numbers: Int32Array;
  firstFamily: number;
  /** A bit for each relation that makes a feature. */
  wanted: number;
}

const isWhole = (text: string | undefined): boolean => text !== undefined && text.length <= LONGEST_READ;

function numberingFor(lens: Lens): Numbering {
  const firstFamily = TEXT_FAMILIES.findIndex((family) => family.lens === lens);
  const wanted = RELATIONS.reduce(
    (bits, _, at) => bits | (Number(TEXT_FAMILIES[firstFamily + at].belief > 0) << at),
    0,
  );
  return { numbers: new Int32Array(2 ** lens.bits), firstFamily, wanted };
}

/**
 * Finds an execution's text features, by counting each pattern in its input and in its output. A feature's key is
 * four times its pattern's number, plus its relation. Singles and pairs are not counted token by token: each triple
 * hands its count to the pair that ends it, and each pair to its single and its coarse pair.
 */
export class TextKeyReader {
  private readonly tokens = new Tokens();
  private readonly singles = numberingFor(LENSES.singles);
  private readonly coarsePairs = numberingFor(LENSES.coarsePairs);
  private readonly pairs = numberingFor(LENSES.pairs);
  private readonly triples = numberingFor(LENSES.triples);
  private readonly markPairs = numberingFor(LENSES.markPairs);
  private readonly words = numberingFor(LENSES.words);
  private table = new Int32Array(FIELDS << 10);
  private patternCount = 1;
  /** The patterns of this execution, each before its parts. */
  private met = new Int32Array(1 << 10);
  private metCount = 0;

  get keyCount(): number {
    return RELATIONS.length * this.patternCount;
  }

  familyOf(key: number): number {
    return this.table[FIELDS * (key >> 2) + FIRST_FAMILY] + (key & 3);
  }

  patternOf(key: number): number {
    return this.table[FIELDS * (key >> 2) + PATTERN];
  }

  read(inputText: string | undefined, outputText: string | undefined, keys: SparseSetsBuilder): void {
    this.metCount = 0;
    if (inputText !== undefined) this.count(this.tokens.read(inputText), INPUT_COUNT);
    if (outputText !== undefined) this.count(this.tokens.read(outputText), OUTPUT_COUNT);
    // Only two whole texts can tell what was lost or gained.
    const possible = isWhole(inputText) && isWhole(outputText) ? 0b1111 : 0b1100;
    const { table, met } = this;
    for (let at = 0; at < this.metCount; at++) {
      const row = FIELDS * met[at];
      const before = table[row + INPUT_COUNT];
      const after = table[row + OUTPUT_COUNT];
      table[row + INPUT_COUNT] = table[row + OUTPUT_COUNT] = 0;
      if (table[row + PART]) this.add(table[row + PART], before, after);
      if (table[row + OTHER_PART]) this.add(table[row + OTHER_PART], before, after);
      const wanted = table[row + WANTED] & possible;
      const key = RELATIONS.length * met[at];
      if (wanted & 1 && before > after) keys.add(key);
      if (wanted & 2 && after > before) keys.add(key + 1);
      if (wanted & 4 && before > 0) keys.add(key + 2);
      if (wanted & 8 && after > 0) keys.add(key + 3);
    }
  }

  private count({ kinds, spellings, length }: Tokens, side: number): void {
    const { numbers: triples } = this.triples;
    const { numbers: markPairs } = this.markPairs;
    const { numbers: words } = this.words;
    let run = (KIND.edge << KIND_BITS) | KIND.edge;
    let marks: number = KIND.edge;
    for (let token = 1; token < length; token++) {
      const kind = kinds[token];
      run = ((run << KIND_BITS) | kind) & TRIPLE_MASK;
      this.add(triples[run] || this.number(this.triples, run), 1 - side, side);
      if (MARKS[kind]) {
        marks = ((marks << KIND_BITS) | kind) & PAIR_MASK;
        this.add(markPairs[marks] || this.number(this.markPairs, marks), 1 - side, side);
      } else if (side === INPUT_COUNT && isWord(kind)) {
        const word = wordPattern(spellings[token]);
        this.add(words[word] || this.number(this.words, word), 1 - side, side);
      }
    }
  }

  private add(number: number, before: number, after: number): void {
    const { table } = this;
    const row = FIELDS * number;
    if ((table[row + INPUT_COUNT] | table[row + OUTPUT_COUNT]) === 0) this.met[this.metCount++] = number;
    table[row + INPUT_COUNT] += before;
    table[row + OUTPUT_COUNT] += after;
  }

  private number(numbering: Numbering, pattern: number): number {
    if (numbering.numbers[pattern]) return numbering.numbers[pattern];
    const [part, otherPart] = this.partsOf(numbering, pattern);
    if (this.patternCount === this.met.length) [this.table, this.met] = [doubled(this.table), doubled(this.met)];
    const row = FIELDS * this.patternCount;
    this.table[row + FIRST_FAMILY] = numbering.firstFamily;
    this.table[row + PATTERN] = pattern;
    this.table[row + WANTED] = numbering.wanted;
    this.table[row + PART] = part;
    this.table[row + OTHER_PART] = otherPart;
    return (numbering.numbers[pattern] = this.patternCount++);
  }

  private partsOf(numbering: Numbering, pattern: number): [number, number] {
    if (numbering === this.triples) return [this.number(this.pairs, pattern & PAIR_MASK), 0];
    if (numbering !== this.pairs) return [0, 0];
    const [first, last] = [COARSE[pattern >> KIND_BITS], COARSE[pattern & KIND_MASK]];
    // Read coarsely, neighbouring words are one word, and neighbouring blanks one blank.
    const merged = first === last && (last === KIND.word || last === KIND.space);
    return [
      this.number(this.singles, pattern & KIND_MASK),
      merged ? 0 : this.number(this.coarsePairs, (first << KIND_BITS) | last),
    ];
  }
}

function doubled(values: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(2 * values.length);
  grown.set(values);
  return grown;
}
