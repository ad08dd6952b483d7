import { range } from '../collections';
import { setCount } from '../corpus/sparse-sets';
import type { Random } from '../random';
import { positions, VectorBank } from './bank';
import { cholesky, solveLower } from './cholesky';
import { sumTerms, transposeRows, type TermRows } from './term-rows';
import { spreadSample, vectorAt, zeroVectors, type Vectors } from './vectors';

const DIMENSIONS = 100;
const ROUNDS = 3;
const FITTED_DOCUMENTS = 10_000;
/** The kernel adds in single precision, so a long sum is taken in parts of this many terms. */
const SUMMED_AT_ONCE = 128;

/** `a` transposed times `b`. */
function gramMatrix({ count, dimensions, values }: Vectors, b: Vectors): Float64Array {
  const bank = new VectorBank(b);
  const all = positions(count);
  const gram = new Float64Array(dimensions * dimensions);
  for (let start = 0; start < count; start += SUMMED_AT_ONCE) {
    const rows = all.subarray(start, start + SUMMED_AT_ONCE);
    const column = new Float32Array(rows.length);
    for (let i = 0; i < dimensions; i++) {
      for (let at = 0; at < rows.length; at++) column[at] = values[(start + at) * dimensions + i];
      const part = bank.combine(rows, column);
      for (let j = 0; j < dimensions; j++) gram[i * dimensions + j] += part[j];
    }
  }
  return gram;
}

/** Makes the axes of some vectors orthonormal in place, given their Gram matrix. */
function orthonormalise(vectors: Vectors, gram: Float64Array): Vectors {
  const { count, dimensions } = vectors;
  const lower = cholesky(gram, dimensions);
  const inverse = zeroVectors(dimensions, dimensions);
  for (let d = 0; d < dimensions; d++) solveLower(lower, vectorAt(inverse, d).fill(1, d, d + 1));
  const bank = new VectorBank(inverse);
  const axes = positions(dimensions);
  for (let at = 0; at < count; at++) vectors.values.set(bank.combine(axes, vectorAt(vectors, at)), at * dimensions);
  return vectors;
}

/**
 * Each term's vector, by latent semantic analysis with randomised subspace iteration. A document's is the weighted sum
 * of its terms'. Cosines need only the leading subspace, and not its singular vectors, so the axes are in no order.
 */
export function lsa(rows: TermRows, random: Random): Vectors {
  const sample = spreadSample(setCount(rows), FITTED_DOCUMENTS);
  const columns = transposeRows(rows, sample);
  const allTerms = range(rows.universe);
  let basis = zeroVectors(sample.length, Math.min(DIMENSIONS, sample.length, rows.universe));
  for (let at = 0; at < basis.values.length; at++) basis.values[at] = random() - 0.5;
  const imageOf = (vectors: Vectors): Vectors => sumTerms(rows, sample, sumTerms(columns, allTerms, vectors));
  let image = imageOf(basis);
  for (let round = 1; round < ROUNDS; round++) {
    basis = orthonormalise(image, gramMatrix(image, image));
    image = imageOf(basis);
  }
  // This is the Gram matrix of the terms' vectors, which are linear in the basis.
  return sumTerms(columns, allTerms, orthonormalise(basis, gramMatrix(basis, image)));
}
