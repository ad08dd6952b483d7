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

/** The positions below `size` with the highest scores, best first, without sorting them all. -Infinity leaves one out. */
export function highest(
  size: number,
  count: number,
  scoreAt: (index: number) => number,
): { index: number; score: number }[] {
  const found: { index: number; score: number }[] = [];
  const trim = (): number => {
    found.sort((a, b) => b.score - a.score).splice(count);
    return found.at(-1)?.score ?? Infinity;
  };
  let least = -Infinity;
  for (let index = 0; index < size; index++) {
    const score = scoreAt(index);
    if (score > least && found.push({ index, score }) > 2 * count) least = trim();
  }
  trim();
  return found;
}

interface Neighbour {
  index: number;
  similarity: number;
}

/** The vectors most like a query, nearest first, among those whose `allowed` is not 0. Exact. */
export const nearestTo = (vectors: Vectors, query: Float32Array, count: number, allowed?: Uint8Array): Neighbour[] =>
  highest(vectors.count, count, (index) =>
    allowed && !allowed[index] ? -Infinity : similarityTo(vectors, index, query),
  ).map(({ index, score }) => ({ index, similarity: score }));

/**
 * Reorders `members` so that the first `count` have the lowest keys, and the next is as a sort would leave it. Hoare's
 * selection, in linear time: a sort of a typed array by a callback is many times slower.
 */
export function partition(members: Uint32Array, keys: ArrayLike<number>, count: number): void {
  let low = 0;
  let high = members.length - 1;
  while (low < high && count <= high) {
    const pivot = keys[members[count]];
    let left = low;
    let right = high;
    while (left <= right) {
      while (keys[members[left]] < pivot) left++;
      while (keys[members[right]] > pivot) right--;
      if (left > right) break;
      const member = members[left];
      members[left++] = members[right];
      members[right--] = member;
    }
    if (right < count) low = left;
    if (count < left) high = right;
  }
}
