import { range } from '../collections';
import { SparseSetsBuilder, type SparseSets } from '../corpus/sparse-sets';
import { spreadSample } from './vectors';

const MOST_TERMS = 20_000;
const VOCABULARY_DOCUMENTS = 20_000;
/** Among fewer documents than this, even a term of a single one is worth keeping. */
const FEW_DOCUMENTS = 200;

/** Sparse rows of length 1: `weights` runs beside `items`, which are positions in the vocabulary. */
export interface TermRows extends SparseSets {
  readonly weights: Float32Array;
}

export interface TfIdf {
  readonly terms: readonly string[];
  readonly rows: TermRows;
  /** The row of a document from outside. */
  rowOf(words: readonly string[]): TermRows;
}

/** Each document's distinct terms with their counts. Terms that `idOf` does not know are left out. */
function countTerms(documents: Iterable<readonly string[]>, idOf: (word: string) => number | undefined) {
  const [ids, counts] = [new SparseSetsBuilder(), new SparseSetsBuilder()];
  const tally: number[] = [];
  for (const words of documents) {
    const seen: number[] = [];
    for (const word of words) {
      const id = idOf(word);
      if (id === undefined) continue;
      while (tally.length <= id) tally.push(0);
      if (tally[id]++ === 0) seen.push(id);
    }
    for (const id of seen) {
      ids.add(id);
      counts.add(tally[id]);
      tally[id] = 0;
    }
    ids.endSet();
  }
  return { ...ids.build(tally.length), counts: counts.build(0).items };
}

type Counts = ReturnType<typeof countTerms>;

function weigh({ offsets, items, counts }: Counts, termOf: Int32Array, idf: Float32Array): TermRows {
  const builder = new SparseSetsBuilder();
  const weights = new Float32Array(items.length);
  let end = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    const start = end;
    let squares = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const term = termOf[items[at]];
      if (term < 0) continue;
      builder.add(term);
      weights[end] = (1 + Math.log(counts[at])) * idf[term];
      squares += weights[end++] ** 2;
    }
    for (let at = start; at < end; at++) weights[at] /= Math.sqrt(squares);
    builder.endSet();
  }
  return { ...builder.build(idf.length), weights: weights.subarray(0, end) };
}

export function tfIdf(count: number, wordsAt: (document: number) => readonly string[]): TfIdf {
  const ids = new Map<string, number>();
  function* documents(positions: number[]): Generator<readonly string[]> {
    for (const position of positions) yield wordsAt(position);
  }
  const sample = spreadSample(count, VOCABULARY_DOCUMENTS);
  const sampled = countTerms(documents(sample), (word) => ids.get(word) ?? ids.set(word, ids.size).size - 1);
  const frequency = new Uint32Array(ids.size);
  for (let at = 0; at < sampled.items.length; at++) frequency[sampled.items[at]]++;

  const kept = range(ids.size)
    .filter((id) => frequency[id] > 1 || count < FEW_DOCUMENTS)
    .sort((a, b) => frequency[b] - frequency[a])
    .slice(0, MOST_TERMS);
  const termOf = new Int32Array(ids.size).fill(-1);
  kept.forEach((id, term) => (termOf[id] = term));
  const idf = Float32Array.from(kept, (id) => Math.log((1 + sample.length) / frequency[id]));
  const words = [...ids.keys()];
  const countKnown = (all: Iterable<readonly string[]>): Counts => countTerms(all, (word) => ids.get(word));
  return {
    terms: kept.map((id) => words[id]),
    rows: weigh(sample.length === count ? sampled : countKnown(documents(range(count))), termOf, idf),
    rowOf: (document) => weigh(countKnown([document]), termOf, idf),
  };
}
