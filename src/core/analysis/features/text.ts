import { memoize, sum } from '../../base/collections';
import {
  isBlank,
  isLetters,
  isSpace,
  KIND,
  KIND_BITS,
  KIND_MASK,
  LONGEST_READ,
  tokeniser,
  tokensOf,
  type Tokens,
} from '../../base/shapes';
import type { Corpus, Side } from '../../corpus/corpus';
import { SparseSetsBuilder } from '../../corpus/sparse-sets';
import type { Highlight } from '../../corpus/views';
import { quote, type Family, type Feature, type KeyReader, type Subject } from './family';

/** `lost` and `gained` say that the output holds a pattern fewer or more times than the input does. */
const RELATIONS = ['lost', 'gained', 'input', 'output'] as const;

/** One way to read a text as overlapping runs of tokens. Each run is a pattern, known by a number. */
interface Lens {
  /** Tokens in a run, from 1 to 3. */
  length: number;
  /** What each kind of token is read as, or 0 to look past it. Without it, single words are read by their spelling. */
  symbols?: Uint8Array;
  /** With each relation, the lens makes a group of features. */
  priors: Partial<Record<(typeof RELATIONS)[number], number>>;
  leastHolders?: number;
}

const symbolTable = (read: (kind: number) => number): Uint8Array =>
  Uint8Array.from({ length: 2 ** KIND_BITS }, (_, kind) => read(kind));

const isValue = (kind: number): boolean => isLetters(kind) || kind === KIND.number;

const EXACT = symbolTable((kind) => kind);
const COARSE = symbolTable((kind) => (isValue(kind) ? KIND.word : isBlank(kind) ? KIND.space : kind));
const PUNCTUATION = symbolTable((kind) => (isValue(kind) || isSpace(kind) ? 0 : kind));

/** Plainest first. What the program changed counts for most. */
export const LENSES: Record<string, Lens> = {
  singles: { length: 1, symbols: EXACT, priors: { lost: 1, gained: 1 } },
  coarsePairs: { length: 2, symbols: COARSE, priors: { lost: 2, gained: 2 } },
  pairs: { length: 2, symbols: EXACT, priors: { lost: 2, gained: 2, input: 0.5, output: 0.5 } },
  triples: { length: 3, symbols: EXACT, priors: { lost: 1, gained: 1, input: 0.5, output: 0.5 } },
  punctuationPairs: { length: 2, symbols: PUNCTUATION, priors: { input: 0.5, output: 0.5 } },
  // Most words are in one or two executions, and say nothing of the rest.
  words: { length: 1, priors: { input: 0.5 }, leastHolders: 3 },
};

const WORD_BITS = 20;
const EDGES = (KIND.edge << KIND_BITS) | KIND.edge;

const patternCount = ({ length, symbols }: Lens): number => 1 << (symbols ? length * KIND_BITS : WORD_BITS);

const wordPattern = (spelling: number): number => Math.imul(spelling, 0x9e3779b1) >>> (32 - WORD_BITS);

/** These three are not counted token by token: each triple hands its count to its last pair, and each pair to the others. */
const HANDED_DOWN = [LENSES.pairs, LENSES.singles, LENSES.coarsePairs];

/** Gives each pattern that a corpus holds a number, from 1 up, and says what is known of it. */
class PatternNumbers {
  /** At a lens's `offset` plus a pattern, its number, or 0 until it is met. */
  readonly numbers: Int32Array;
  readonly ofLens: Map<Lens, { offset: number; position: number; relations: number }>;
  readonly patterns = [0];
  readonly lensPositions = [0];
  /** For each number, a bit for each relation that makes a feature. */
  readonly wanted: Uint8Array;
  /** Two for each number: the shorter patterns that it hands its count to, or 0. */
  readonly parts: Int32Array;

  constructor(lenses: readonly Lens[], capacity: number) {
    this.ofLens = new Map(
      lenses.map((lens, position) => {
        const relations = sum(RELATIONS.map((relation, bit) => (lens.priors[relation] ? 1 << bit : 0)));
        return [lens, { offset: sum(lenses.slice(0, position).map(patternCount)), position, relations }];
      }),
    );
    this.numbers = new Int32Array(sum(lenses.map(patternCount)));
    this.wanted = new Uint8Array(capacity);
    this.parts = new Int32Array(2 * capacity);
  }

  numberOf(lens: Lens, pattern: number): number {
    const { offset, position, relations } = this.ofLens.get(lens)!;
    if (this.numbers[offset + pattern]) return this.numbers[offset + pattern];
    const [part, otherPart] = this.partsOf(lens, pattern);
    const number = this.patterns.push(pattern) - 1;
    this.lensPositions[number] = position;
    this.wanted[number] = relations;
    this.parts[2 * number] = part;
    this.parts[2 * number + 1] = otherPart;
    return (this.numbers[offset + pattern] = number);
  }

  private partsOf(lens: Lens, pattern: number): [number, number] {
    if (lens === LENSES.triples) return [this.numberOf(LENSES.pairs, pattern % patternCount(LENSES.pairs)), 0];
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

const isWhole = (text: string | undefined): boolean => text !== undefined && text.length <= LONGEST_READ;

/**
 * Counts each pattern in an execution's input and in its output. A key is four times the pattern's number, plus the
 * relation. Like `tokeniser`, this is a closure over arrays that never grow, and avoids branches.
 */
function textReader(lenses: readonly Lens[], { executions }: Corpus): KeyReader<number> {
  const sizes = executions.map(({ input, output }) => (input?.bytes ?? 0) + (output?.bytes ?? 0) + 1);
  const capacity = 2 + Math.min(sum(lenses.map(patternCount)), lenses.length * (2 * sum(sizes) + 1));
  const { kinds, spellings, read: readTokens } = tokeniser(sizes.reduce((most, size) => Math.max(most, size), 0));
  const known = new PatternNumbers(lenses, capacity);
  const { numbers, wanted, parts } = known;
  const [kindBits, lastLetterKind] = [KIND_BITS, KIND.foreign];
  /** Two for each number: its counts in the input and in the output, which are 0 between executions. */
  const counts = new Int32Array(2 * capacity);
  /** The patterns of this execution, each before its parts. */
  const met = new Int32Array(capacity);
  const found = new Uint32Array(RELATIONS.length * capacity);
  /** What one lens reads of one text: its symbols from position 1 on, or its words' spellings. */
  const shown = new Uint8Array(kinds.length);
  const words = new Int32Array(kinds.length);
  const above0 = (value: number): number => -value >>> 31;

  /** Gives the new length of `met`, as do the three that count. */
  const add = (metCount: number, number: number, before: number, after: number): number => {
    const isNew = 1 - above0(counts[2 * number] | counts[2 * number + 1]);
    met[metCount] = number;
    counts[2 * number] += before;
    counts[2 * number + 1] += after;
    return metCount + isNew;
  };

  /** Gives how many of the tokens are left in `shown`. */
  const show = (symbols: Uint8Array, tokens: number): number => {
    if (symbols === EXACT) {
      shown.set(kinds.subarray(0, tokens));
      return tokens;
    }
    let length = 1;
    for (let token = 1; token < tokens; token++) length += above0((shown[length] = symbols[kinds[token]]));
    return length;
  };

  const countRuns = (metCount: number, lens: Lens, tokens: number, before: number, after: number): number => {
    const { offset } = known.ofLens.get(lens)!;
    const length = show(lens.symbols!, tokens);
    for (let at = 1, run = EDGES, mask = patternCount(lens) - 1; at < length; at++) {
      run = ((run << kindBits) | shown[at]) & mask;
      metCount = add(metCount, numbers[offset + run] || known.numberOf(lens, run), before, after);
    }
    return metCount;
  };

  const countWords = (metCount: number, lens: Lens, tokens: number, before: number, after: number): number => {
    const { offset } = known.ofLens.get(lens)!;
    let length = 0;
    for (let token = 1; token < tokens; token++) {
      words[length] = spellings[token];
      length += 1 - above0(kinds[token] - lastLetterKind);
    }
    for (let at = 0; at < length; at++) {
      const word = wordPattern(words[at]);
      metCount = add(metCount, numbers[offset + word] || known.numberOf(lens, word), before, after);
    }
    return metCount;
  };

  const counted = lenses.filter((lens) => !HANDED_DOWN.includes(lens));
  const count = (metCount: number, text: string, side: Side): number => {
    const tokens = readTokens(text);
    const before = Number(side === 'input');
    for (const lens of counted) {
      if (lens.priors[side] || lens.priors.lost || lens.priors.gained)
        metCount = (lens.symbols ? countRuns : countWords)(metCount, lens, tokens, before, 1 - before);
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

  const sets = new SparseSetsBuilder(executions.length);
  return {
    read({ input, output }) {
      let metCount = 0;
      if (input !== undefined) metCount = count(metCount, input, 'input');
      if (output !== undefined) metCount = count(metCount, output, 'output');
      // Only two whole texts can tell what was lost or gained.
      sets.addAll(found.subarray(0, listKeys(metCount, isWhole(input) && isWhole(output) ? 0b1111 : 0b1100)));
      sets.endSet();
    },
    keys: () => ({
      sets: sets.build(4 * known.patterns.length),
      groupOf: (key) => 4 * known.lensPositions[key >> 2] + (key & 3),
      nameOf: (key) => known.patterns[key >> 2],
    }),
  };
}

const MOST_PLACES = 5;

const tokensByText = memoize((_: Subject): Partial<Record<Side, Tokens>> => ({}));

function findPattern(subject: Subject, side: Side, lens: Lens, pattern: number): Highlight[] {
  const { kinds, starts, spellings, length } = (tokensByText(subject)[side] ??= tokensOf(subject[side] ?? ''));
  const { symbols } = lens;
  const found: Highlight[] = [];
  const recentStarts = Array<number>(lens.length).fill(0);
  const mask = patternCount(lens) - 1;
  for (let token = 1, read = 0, run = EDGES; token < length && found.length < MOST_PLACES; token++) {
    if (symbols ? symbols[kinds[token]] === 0 : !isLetters(kinds[token])) continue;
    run = symbols ? ((run << KIND_BITS) | symbols[kinds[token]]) & mask : wordPattern(spellings[token]);
    recentStarts[read++ % lens.length] = starts[token];
    if (run === pattern) found.push({ side, start: recentStarts[read % lens.length], end: starts[token + 1] });
  }
  return found.filter(({ start, end }) => end > start);
}

/** Short runs of tokens that a text has, or that the program loses or gains. A feature's name is its pattern. */
export function textFamily(lenses = Object.values(LENSES)): Family<number> {
  const groups = lenses.flatMap((lens) =>
    RELATIONS.map((relation) => ({
      lens,
      relation,
      prior: lens.priors[relation] ?? 0,
      leastHolders: lens.leastHolders,
    })),
  );
  function places({ group, name }: Feature<number>, subject: Subject): Highlight[] {
    const { lens, relation } = groups[group];
    return findPattern(subject, relation === 'lost' || relation === 'input' ? 'input' : 'output', lens, name);
  }
  function describe(feature: Feature<number>, subject: Subject): string {
    const { lens, relation } = groups[feature.group];
    const [place] = places(feature, subject);
    const example = place ? subject[place.side]!.slice(place.start, place.end) : '';
    // Any other word or number would have made the same pattern.
    const isOneOfMany = lens.symbols && /[\p{L}\d]/u.test(example);
    const text = example ? `${isOneOfMany ? 'text shaped like ' : ''}${quote(example)}` : 'no text';
    return {
      lost: `loses ${text} between input and output`,
      gained: `gains ${text} between input and output`,
      input: `has ${text} in its input`,
      output: `has ${text} in its output`,
    }[relation];
  }
  return { groups, reader: (corpus) => textReader(lenses, corpus), describe, places };
}
