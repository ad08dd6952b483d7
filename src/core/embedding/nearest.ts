import { similarityTo, type Vectors } from './vectors';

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
