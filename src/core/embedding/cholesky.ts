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
export function solveLower(lower: Float64Array, vector: Float32Array | Float64Array): void {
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
