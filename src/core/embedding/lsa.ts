import { range } from '../collections';
import { setCount } from '../corpus/sparse-sets';
import type { Random } from '../random';
import { cholesky, solveLower } from './cholesky';
import type { TermRows } from './tf-idf';
import { gramMatrix, spreadSample, vectorAt, zeroVectors, type Vectors } from './vectors';

const DIMENSIONS = 100;
const ROUNDS = 3;
const FITTED_DOCUMENTS = 10_000;

/** For each document, the weighted sum of its terms' vectors. */
export function sumTerms({ offsets, items, weights }: TermRows, documents: readonly number[], terms: Vectors): Vectors {
  const { dimensions, values } = terms;
  const result = zeroVectors(documents.length, dimensions);
  const total = new Float64Array(dimensions);
  documents.forEach((document, row) => {
    total.fill(0);
    const end = offsets[document + 1];
    let at = offsets[document];
    // Four terms a pass: this loop is most of the analysis, and so writes a quarter as often.
    for (; at + 3 < end; at += 4) {
      const a = items[at] * dimensions;
      const b = items[at + 1] * dimensions;
      const c = items[at + 2] * dimensions;
      const e = items[at + 3] * dimensions;
      const wa = weights[at];
      const wb = weights[at + 1];
      const wc = weights[at + 2];
      const we = weights[at + 3];
      for (let d = 0; d < dimensions; d++) {
        total[d] += wa * values[a + d] + wb * values[b + d] + wc * values[c + d] + we * values[e + d];
      }
    }
    for (; at < end; at++) {
      const a = items[at] * dimensions;
      for (let d = 0; d < dimensions; d++) total[d] += weights[at] * values[a + d];
    }
    result.values.set(total, row * dimensions);
  });
  return result;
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
      result.items[free[items[at]]] = row;
      result.weights[free[items[at]]++] = weights[at];
    }
  });
  return { ...result, offsets: starts, universe: documents.length };
}

function solveEach(lower: Float64Array, vectors: Vectors): Vectors {
  for (let i = 0; i < vectors.count; i++) solveLower(lower, vectorAt(vectors, i));
  return vectors;
}

/**
 * Latent semantic analysis by randomised subspace iteration. Cosines need only the leading subspace, and not its
 * singular vectors one by one, so the axes are in no order.
 */
export function lsa(rows: TermRows, random: Random): { documents: Vectors; project(rows: TermRows): Vectors } {
  const sample = spreadSample(setCount(rows), FITTED_DOCUMENTS);
  const dimensions = Math.min(DIMENSIONS, sample.length, rows.universe);
  const columns = transposeRows(rows, sample);
  const allTerms = range(rows.universe);
  let basis = zeroVectors(sample.length, dimensions);
  for (let at = 0; at < basis.values.length; at++) basis.values[at] = random() - 0.5;
  let terms = sumTerms(columns, allTerms, basis);
  let image = sumTerms(rows, sample, terms);
  for (let round = 1; round < ROUNDS; round++) {
    basis = solveEach(cholesky(gramMatrix(image), dimensions), image);
    terms = sumTerms(columns, allTerms, basis);
    image = sumTerms(rows, sample, terms);
  }
  // This is also the Gram matrix of `terms`, so solving by its factor makes their axes orthonormal.
  const lower = cholesky(gramMatrix(basis, image), dimensions);
  const project = (some: TermRows): Vectors => solveEach(lower, sumTerms(some, range(setCount(some)), terms));
  return { documents: sample.length === setCount(rows) ? solveEach(lower, image) : project(rows), project };
}
