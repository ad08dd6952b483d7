/** Vectors of one length, end to end. */
export interface Vectors {
  readonly count: number;
  readonly dimensions: number;
  readonly values: Float32Array;
}

export const zeroVectors = (count: number, dimensions: number): Vectors => ({
  count,
  dimensions,
  values: new Float32Array(count * dimensions),
});

export const vectorAt = ({ values, dimensions }: Vectors, index: number): Float32Array =>
  values.subarray(index * dimensions, (index + 1) * dimensions);

/** Shares its memory with the whole. */
export const sliceVectors = ({ values, dimensions }: Vectors, start: number, end: number): Vectors => ({
  count: end - start,
  dimensions,
  values: values.subarray(start * dimensions, end * dimensions),
});

export function dotAt(a: Float32Array, aStart: number, b: Float32Array, bStart: number, length: number): number {
  // Two sums, so that each addition need not wait for the one before.
  let even = 0;
  let odd = 0;
  let d = 0;
  for (; d + 3 < length; d += 4) {
    const i = aStart + d;
    const j = bStart + d;
    even += a[i] * b[j] + a[i + 2] * b[j + 2];
    odd += a[i + 1] * b[j + 1] + a[i + 3] * b[j + 3];
  }
  for (; d < length; d++) even += a[aStart + d] * b[bStart + d];
  return even + odd;
}

/** The cosine, where both have length 1. */
export const similarityTo = ({ values, dimensions }: Vectors, index: number, query: Float32Array): number =>
  dotAt(values, index * dimensions, query, 0, dimensions);

export function addScaled(target: Float32Array, source: ArrayLike<number>, scale: number): void {
  for (let d = 0; d < target.length; d++) target[d] += scale * source[d];
}

/** Scales to length 1, in place. A zero vector stays as it is. */
export function normalise(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dotAt(vector, 0, vector, 0, vector.length));
  if (length > 0) for (let d = 0; d < vector.length; d++) vector[d] /= length;
  return vector;
}

export function meanVector(vectors: Vectors, indices: readonly number[]): Float32Array {
  const mean = new Float32Array(vectors.dimensions);
  for (const index of indices) addScaled(mean, vectorAt(vectors, index), 1 / indices.length);
  return mean;
}

/** At most `most` positions below `count`, evenly spread. */
export const spreadSample = (count: number, most: number): number[] =>
  Array.from({ length: Math.min(count, most) }, (_, i) => Math.floor((i * count) / Math.min(count, most)));

export function selectVectors(vectors: Vectors, indices: readonly number[]): Vectors {
  const selected = zeroVectors(indices.length, vectors.dimensions);
  indices.forEach((index, at) => selected.values.set(vectorAt(vectors, index), at * vectors.dimensions));
  return selected;
}
