import { range, scramble } from '../../base/collections';
import type { WordVisitor } from '../../base/words';
import { SparseSetsBuilder, type SparseSets } from '../../corpus/sparse-sets';
import type { TermRows } from './bank';
import { spreadSample } from './vectors';

export const UNKNOWN = -1;
/** A slot holds a word's two hashes, and its position plus 1. */
const SLOT = 3;

/**
 * Numbers words in the order that they come. Unlike a Map, it looks up a span of a text without making a string of it,
 * and most of reading a corpus is such look-ups. Words whose 64 bits of hash agree are taken to be the same.
 */
export class Vocabulary {
  readonly words: string[] = [];
  private mask = 1023;
  private slots = new Int32Array(SLOT * (this.mask + 1));

  /** The word's position. A new one is added if the vocabulary `grows`, and is otherwise `UNKNOWN`. */
  positionOf(text: string, start: number, end: number, grows: boolean): number {
    let first = 0x811c9dc5 | 0;
    let second = end - start;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul(second ^ (second >>> 15) ^ code, 0x5bd1e995);
    }
    const slot = this.slotOf(first, second);
    if (this.slots[slot + 2] > 0 || !grows) return this.slots[slot + 2] - 1;
    this.fill(slot, first, second, this.words.push(text.slice(start, end)));
    if (2 * this.words.length > this.mask) this.grow();
    return this.words.length - 1;
  }

  /** The slot that holds these hashes, or the empty one that would. */
  private slotOf(first: number, second: number): number {
    const { slots, mask } = this;
    for (let place = scramble(first); ; place++) {
      const slot = SLOT * (place & mask);
      if (slots[slot + 2] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot;
    }
  }

  private fill(slot: number, first: number, second: number, number: number): void {
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = number;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(4 * old.length);
    this.mask = this.slots.length / SLOT - 1;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] > 0) this.fill(this.slotOf(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2]);
    }
  }
}

const MOST_TERMS = 20_000;
const VOCABULARY_DOCUMENTS = 20_000;
/** Among fewer documents than this, even a term of a single one is worth keeping. */
const FEW_DOCUMENTS = 200;

export interface TfIdf {
  readonly terms: readonly string[];
  readonly idf: Float32Array;
  /** Each of length 1. */
  readonly rows: TermRows;
}

/** Shows a visitor the words of the document at a position. */
type Reader = (document: number, visit: WordVisitor) => void;

interface Counts extends SparseSets {
  readonly counts: Uint32Array;
}

/** Each document's distinct words with their counts. Unless the vocabulary `grows`, words that it lacks are left out. */
function countWords(documents: readonly number[], read: Reader, vocabulary: Vocabulary, grows: boolean): Counts {
  const [words, counts] = [new SparseSetsBuilder(), new SparseSetsBuilder()];
  const tally = vocabulary.words.map(() => 0);
  const seen: number[] = [];
  let distinct = 0;
  const visit: WordVisitor = (text, start, end) => {
    const word = vocabulary.positionOf(text, start, end, grows);
    if (word === tally.length) tally.push(0);
    if (word !== UNKNOWN && tally[word]++ === 0) seen[distinct++] = word;
  };
  for (const document of documents) {
    distinct = 0;
    read(document, visit);
    for (let at = 0; at < distinct; at++) {
      words.add(seen[at]);
      counts.add(tally[seen[at]]);
      tally[seen[at]] = 0;
    }
    words.endSet();
  }
  return { ...words.build(tally.length), counts: counts.build(0).items };
}

/** `termOf` gives each counted word's position among the terms, or `UNKNOWN`. */
function weigh({ offsets, items, counts }: Counts, termOf: Int32Array, idf: Float32Array): TermRows {
  const starts = new Uint32Array(offsets.length);
  const terms = new Uint32Array(items.length);
  const weights = new Float32Array(items.length);
  let end = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    let squares = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const term = termOf[items[at]];
      if (term === UNKNOWN) continue;
      terms[end] = term;
      weights[end] = counts[at] === 1 ? idf[term] : (1 + Math.log(counts[at])) * idf[term];
      squares += weights[end++] ** 2;
    }
    const length = Math.sqrt(squares);
    for (let at = starts[row]; at < end; at++) weights[at] /= length;
    starts[row + 1] = end;
  }
  return { offsets: starts, items: terms.subarray(0, end), weights: weights.subarray(0, end), universe: idf.length };
}

/** The rows of `count` documents, in terms that are already chosen. */
export function rowsOf({ terms, idf }: Omit<TfIdf, 'rows'>, count: number, read: Reader): TermRows {
  const vocabulary = new Vocabulary();
  for (const term of terms) vocabulary.positionOf(term, 0, term.length, true);
  return weigh(countWords(range(count), read, vocabulary, false), Int32Array.from(terms.keys()), idf);
}

export function tfIdf(count: number, read: Reader): TfIdf {
  const vocabulary = new Vocabulary();
  const sample = spreadSample(count, VOCABULARY_DOCUMENTS);
  const sampled = countWords(sample, read, vocabulary, true);
  const frequency = new Uint32Array(sampled.universe);
  for (let at = 0; at < sampled.items.length; at++) frequency[sampled.items[at]]++;

  const chosen = range(frequency.length)
    .filter((word) => frequency[word] > 1 || count < FEW_DOCUMENTS)
    .sort((a, b) => frequency[b] - frequency[a])
    .slice(0, MOST_TERMS);
  const terms = chosen.map((word) => vocabulary.words[word]);
  const idf = Float32Array.from(chosen, (word) => Math.log((1 + sample.length) / frequency[word]));
  if (sample.length < count) return { terms, idf, rows: rowsOf({ terms, idf }, count, read) };
  const termOf = new Int32Array(frequency.length).fill(UNKNOWN);
  chosen.forEach((word, term) => (termOf[word] = term));
  return { terms, idf, rows: weigh(sampled, termOf, idf) };
}
