import { maxBy, memoize, range, sum } from '../../collections';
import type { Corpus } from '../../corpus/corpus';
import { highest } from '../../embedding/nearest';
import { meanVector, vectorAt } from '../../embedding/vectors';
import { drawBelow, type Random } from '../../random';
import { predictionsOf } from '../predictions';
import { clusteringOf } from './clusters';
import { nsga2 } from './nsga2';

const SEARCH = { population: 50, generations: 50 };
const MUTATIONS = 2;

/** A weight for each candidate: the heaviest are the subset. */
interface Scheme {
  weights: Float32Array;
  /** Positions among the candidates. */
  chosen: number[];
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
function countLabels(corpus: Corpus, indices: readonly number[]): Uint32Array[] {
  const { labels, labelAt } = predictionsOf(corpus);
  const clusterOf = clusterOfEach(corpus);
  const counts = clusteringOf(corpus).clusters.map(() => new Uint32Array(labels.length));
  for (const index of indices) counts[clusterOf[index]][labelAt[index]]++;
  return counts;
}

/** The paper's objective: how far the labels' shares in a subset's part of a cluster are from those in all of it. */
export function shareDifference(
  whole: Uint32Array,
  part: Uint32Array,
  wholeSize = sum(whole),
  partSize = sum(part),
): number {
  return whole.reduce((total, count, label) => total + Math.abs(count / wholeSize - part[label] / (partSize || 1)), 0);
}

/** A subset of the candidates that mirrors each cluster's mix of predicted labels. */
export function dmosSubset(corpus: Corpus, candidates: readonly number[], size: number, random: Random): number[] {
  const whole = countLabels(corpus, range(corpus.size));
  const indicesOf = (chosen: number[]): number[] => chosen.map((at) => candidates[at]);
  function schemeOf(weights: Float32Array): Scheme {
    const chosen = highest(weights.length, size, (at) => weights[at]).map(({ index }) => index);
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
  return indicesOf(maxBy(front, (scheme) => -mismatch(scheme))!.chosen);
}
