import type { SparseSets } from '../corpus/sparse-sets';
import { VectorBank } from './bank';
import { zeroVectors, type Vectors } from './vectors';

/** A sparse matrix with a row for each document: `weights` runs beside `items`, which are positions of terms. */
export interface TermRows extends SparseSets {
  readonly weights: Float32Array;
}

/** For each document, the weighted sum of its terms' vectors. */
export function sumTerms({ offsets, items, weights }: TermRows, documents: readonly number[], terms: Vectors): Vectors {
  const bank = new VectorBank(terms);
  const sums = zeroVectors(documents.length, terms.dimensions);
  documents.forEach((document, row) => {
    const start = offsets[document];
    const end = offsets[document + 1];
    sums.values.set(bank.combine(items.subarray(start, end), weights.subarray(start, end)), row * terms.dimensions);
  });
  return sums;
}

/** A row for each term, whose items are positions in `documents`. */
export function transposeRows({ offsets, items, weights, universe }: TermRows, documents: readonly number[]): TermRows {
  const starts = new Uint32Array(universe + 1);
  for (const document of documents)
    for (let at = offsets[document]; at < offsets[document + 1]; at++) starts[items[at] + 1]++;
  for (let term = 0; term < universe; term++) starts[term + 1] += starts[term];
  const free = starts.slice();
  const result = { items: new Uint32Array(starts[universe]), weights: new Float32Array(starts[universe]) };
  documents.forEach((document, row) => {
    for (let at = offsets[document]; at < offsets[document + 1]; at++) {
      const place = free[items[at]]++;
      result.items[place] = row;
      result.weights[place] = weights[at];
    }
  });
  return { ...result, offsets: starts, universe: documents.length };
}
