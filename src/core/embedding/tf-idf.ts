import { range } from '../collections';
import { SparseSetsBuilder, type SparseSets } from '../corpus/sparse-sets';
import type { TermRows } from './term-rows';
import type { WordVisitor } from './tokens';
import { spreadSample } from './vectors';
import { UNKNOWN, Vocabulary } from './vocabulary';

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
