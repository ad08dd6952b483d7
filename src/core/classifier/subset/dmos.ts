import { maxBy, memoize, range, sum } from '../../collections';
import type { Corpus } from '../../corpus/corpus';
import { positions } from '../../embedding/bank';
import { partition } from '../../embedding/partition';
import { meanVector, vectorAt } from '../../embedding/vectors';
import { drawBelow, shuffled, type Random } from '../../random';
import { predictionsOf } from '../predictions';
import { clusteringOf } from './clusters';
import { nsga2 } from './nsga2';

const SEARCH = { population: 50, generations: 50 };
const MUTATIONS = 2;
/** A scheme has a weight for every candidate, so the search is among a random sample with this many for each place. */
const CANDIDATES_FOR_A_PLACE = 5;
const LEAST_CANDIDATES = 2000;

/** A weight for each candidate: the lightest are the subset. */
interface Scheme {
  weights: Float32Array;
  /** Positions among the candidates. */
  chosen: Uint32Array;
  objectives: Float64Array;
}

/** The paper's soft clustering leaves no execution out, so noise joins the cluster with the nearest centre. */
export const clusterOfEach = memoize((corpus: Corpus): Uint32Array => {
  const { points, clusters, noise } = clusteringOf(corpus);
  const clusterOf = new Uint32Array(corpus.size);
  clusters.forEach((members, cluster) => members.forEach((index) => (clusterOf[index] = cluster)));
  const centres = clusters.map((members) => meanVector(points, members));
  for (const index of noise) {
    const point = vectorAt(points, index);
    const nearness = (cluster: number): number =>
      -centres[cluster].reduce((total, value, d) => total + (value - point[d]) ** 2, 0);
    clusterOf[index] = maxBy(range(centres.length), nearness)!;
  }
  return clusterOf;
});

/** For each cluster, how many of these executions have each predicted label. */
function countLabels(corpus: Corpus, indices: Uint32Array): Uint32Array[] {
  const { labels, labelAt } = predictionsOf(corpus);
  const clusterOf = clusterOfEach(corpus);
  const counts = clusteringOf(corpus).clusters.map(() => new Uint32Array(labels.length));
  for (let at = 0; at < indices.length; at++) counts[clusterOf[indices[at]]][labelAt[indices[at]]]++;
  return counts;
}

/** `sum` takes any iterable, and is too slow for the thousands of schemes. */
function total(counts: Uint32Array): number {
  let all = 0;
  for (let label = 0; label < counts.length; label++) all += counts[label];
  return all;
}

/** The paper's objective: how far the labels' shares in a subset's part of a cluster are from those in all of it. */
export function shareDifference(
  whole: Uint32Array,
  part: Uint32Array,
  wholeSize = total(whole),
  partSize = total(part),
): number {
  let difference = 0;
  for (let label = 0; label < whole.length; label++)
    difference += Math.abs(whole[label] / wholeSize - part[label] / (partSize || 1));
  return difference;
}

/** A subset of the candidates that mirrors each cluster's mix of predicted labels. */
export function dmosSubset(corpus: Corpus, allowed: readonly number[], size: number, random: Random): number[] {
  const candidates = shuffled(random, allowed).slice(0, Math.max(LEAST_CANDIDATES, CANDIDATES_FOR_A_PLACE * size));
  const whole = countLabels(corpus, positions(corpus.size));
  const indicesOf = (chosen: Uint32Array): Uint32Array => chosen.map((at) => candidates[at]);
  const order = positions(candidates.length);
  function schemeOf(weights: Float32Array): Scheme {
    partition(order, weights, size);
    const chosen = order.slice(0, size);
    const part = countLabels(corpus, indicesOf(chosen));
    return {
      weights,
      chosen,
      objectives: Float64Array.from(whole, (counts, cluster) => shareDifference(counts, part[cluster])),
    };
  }
  const anyPosition = (): number => drawBelow(random, candidates.length);
  const front = nsga2<Scheme>(
    {
      create: () => schemeOf(new Float32Array(candidates.length).map(random)),
      breed(a, b) {
        const [from, to] = [anyPosition(), anyPosition()].sort((x, y) => x - y);
        const weights = a.weights.slice();
        weights.set(b.weights.subarray(from, to), from);
        // A new weight for any gene would almost never change the subset, so a chosen one trades weights with another.
        for (let mutation = 0; mutation < MUTATIONS; mutation++) {
          const [i, j] = [a.chosen[drawBelow(random, size)], anyPosition()];
          [weights[i], weights[j]] = [weights[j], weights[i]];
        }
        return schemeOf(weights);
      },
    },
    SEARCH,
    random,
  );
  // The paper picks from the front by true labels. This takes the subset whose clusters and labels together match best.
  function mismatch({ chosen }: Scheme): number {
    const part = countLabels(corpus, indicesOf(chosen));
    return sum(whole.map((counts, cluster) => shareDifference(counts, part[cluster], corpus.size, size)));
  }
  return [...indicesOf(maxBy(front, (scheme) => -mismatch(scheme))!.chosen)];
}
