import { range } from '../../base/collections';
import { seededRandom, type Random } from '../../base/random';
import { setCount } from '../../corpus/sparse-sets';
import { positions, sumTerms, transposeRows, VectorBank, type TermRows } from './bank';
import {
  addScaled,
  dotAt,
  meanVector,
  normalise,
  selectVectors,
  similarityTo,
  spreadSample,
  vectorAt,
  zeroVectors,
  type Vectors,
} from './vectors';

/** A direction with less than this share of its length left is taken to depend on the ones before it. */
const DEPENDENT = 1e-5;

/** The lower factor of a symmetric matrix, of which only the lower half is read. Dependent columns are left at 0. */
export function cholesky(matrix: ArrayLike<number>, size: number): Float64Array {
  const lower = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j];
      for (let k = 0; k < j; k++) rest -= lower[i * size + k] * lower[j * size + k];
      if (j < i) lower[i * size + j] = lower[j * size + j] > 0 ? rest / lower[j * size + j] : 0;
      else if (rest > DEPENDENT * Math.abs(matrix[i * size + i])) lower[i * size + i] = Math.sqrt(rest);
    }
  }
  return lower;
}

/** Solves `lower x = vector`, in place. */
function solveLower(lower: Float64Array, vector: Float32Array | Float64Array): void {
  const size = vector.length;
  for (let i = 0; i < size; i++) {
    let rest = vector[i];
    for (let k = 0, at = i * size; k < i; k++) rest -= lower[at + k] * vector[k];
    vector[i] = lower[i * size + i] > 0 ? rest / lower[i * size + i] : 0;
  }
}

/** Solves `matrix x = vector` in place, given the matrix's lower factor. */
export function solveFactored(lower: Float64Array, vector: Float32Array | Float64Array): void {
  const size = vector.length;
  solveLower(lower, vector);
  for (let i = size - 1; i >= 0; i--) {
    let rest = vector[i];
    for (let k = i + 1; k < size; k++) rest -= lower[k * size + i] * vector[k];
    vector[i] = lower[i * size + i] > 0 ? rest / lower[i * size + i] : 0;
  }
}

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

const FITTED_VECTORS = 2000;
const COMPONENT_ROUNDS = 30;
/** An axis with less than this share of the variance is rounding noise. */
const NEGLIGIBLE = 1e-6;

/** The vectors along their directions of greatest variance, greatest first, by power iteration on a sample. */
export function principalComponents(vectors: Vectors, count: number): Vectors {
  const random = seededRandom(0);
  const sample = selectVectors(vectors, spreadSample(vectors.count, FITTED_VECTORS));
  const rows = range(sample.count).map((at) => vectorAt(sample, at));
  const all = positions(sample.count);
  const dot = (a: Float32Array, b: Float32Array): number => dotAt(a, 0, b, 0, a.length);
  const mean = meanVector(sample, range(sample.count));
  for (const row of rows) addScaled(row, mean, -1);
  const whole = dot(sample.values, sample.values);
  const result = zeroVectors(vectors.count, count);
  for (let d = 0; d < count && dot(sample.values, sample.values) > NEGLIGIBLE * whole; d++) {
    const bank = new VectorBank(sample);
    let axis: Float32Array = mean.map(() => random() - 0.5);
    for (let round = 0; round < COMPONENT_ROUNDS; round++)
      axis = normalise(bank.combine(all, bank.dots(all, axis)).slice());
    for (const row of rows) addScaled(row, axis, -dot(row, axis));
    const centre = dot(mean, axis);
    for (let at = 0; at < vectors.count; at++) result.values[at * count + d] = similarityTo(vectors, at, axis) - centre;
  }
  return result;
}
