import { similarityTo, type Vectors } from './vectors';

export interface Neighbour {
  index: number;
  similarity: number;
}

/** The vectors most like a query, nearest first, among those whose `allowed` is not 0. Exact. */
export function nearestTo(vectors: Vectors, query: Float32Array, count: number, allowed?: Uint8Array): Neighbour[] {
  const found: Neighbour[] = [];
  const trim = (): number => {
    found.sort((a, b) => b.similarity - a.similarity).splice(count);
    return found.at(-1)?.similarity ?? Infinity;
  };
  let least = -Infinity;
  for (let index = 0; index < vectors.count; index++) {
    if (allowed && !allowed[index]) continue;
    const similarity = similarityTo(vectors, index, query);
    if (similarity > least && found.push({ index, similarity }) > 2 * count) least = trim();
  }
  trim();
  return found;
}
