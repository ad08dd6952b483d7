import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { scramble } from './collections';

/** Uniform in [0, 1). */
export type Random = () => number;

/** Each `stream` of one seed is a sequence of its own, so that step n needs no replay of the steps before it. */
export function seededRandom(seed: number, stream = 0): Random {
  const generator = xoroshiro128plus(scramble(scramble(seed + 1) + stream));
  // The generator's first values follow its seed closely.
  generator.jump();
  return () => uniformFloat64(generator);
}

export const drawBelow = (random: Random, bound: number): number => Math.floor(random() * bound);

/** A position drawn in proportion to its weight, or -1 if every weight is 0. */
export function drawWeighted(random: Random, weights: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i];
  let rest = random() * total;
  let drawn = -1;
  for (let i = 0; i < weights.length && rest >= 0; i++) {
    if (weights[i] > 0) drawn = i;
    rest -= weights[i];
  }
  return drawn;
}

export function shuffled<T>(random: Random, items: Iterable<T>): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = drawBelow(random, i + 1);
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}
