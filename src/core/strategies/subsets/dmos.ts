import { positions } from '../../analysis/embedding/bank';
import { meanVector, partition, vectorAt } from '../../analysis/embedding/vectors';
import { maxBy, memoize, range, sum } from '../../base/collections';
import { drawBelow, shuffled, type Random } from '../../base/random';
import type { Corpus } from '../../corpus/corpus';
import { predictionsOf } from '../classifier/predictions';
import { clusteringOf } from './hdbscan';

/** Every objective is to be made small. */
interface Problem<Solution extends { objectives: ArrayLike<number> }> {
  create(): Solution;
  /** Crossover and mutation. */
  breed(a: Solution, b: Solution): Solution;
}

function dominates(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let better = false;
  for (let i = 0; i < a.length; i++) {
    if (a[i] > b[i]) return false;
    better ||= a[i] < b[i];
  }
  return better;
}

/** The positions of those that nothing dominates, then of those that only the first front does, and so on. */
export function paretoFronts(objectives: readonly ArrayLike<number>[]): number[][] {
  const all = range(objectives.length);
  const dominated = all.map((a) => all.filter((b) => dominates(objectives[a], objectives[b])));
  const dominators = new Uint32Array(all.length);
  for (const b of dominated.flat()) dominators[b]++;
  const fronts: number[][] = [];
  for (let front = all.filter((a) => dominators[a] === 0); front.length > 0;) {
    fronts.push(front);
    front = front.flatMap((a) => dominated[a].filter((b) => --dominators[b] === 0));
  }
  return fronts;
}

/** The loneliest first, by crowding distance. */
function byCrowding(front: readonly number[], objectives: readonly ArrayLike<number>[]): number[] {
  const room = new Float64Array(objectives.length);
  for (let k = 0; k < objectives[0].length; k++) {
    const sorted = front.toSorted((a, b) => objectives[a][k] - objectives[b][k]);
    const values = sorted.map((member) => objectives[member][k]);
    const span = values.at(-1)! - values[0];
    if (span === 0) continue;
    sorted.forEach(
      (member, at) => (room[member] += ((values[at + 1] ?? Infinity) - (values[at - 1] ?? -Infinity)) / span),
    );
  }
  return front.toSorted((a, b) => room[b] - room[a] || 0);
}

/** NSGA-II. Returns the last generation's Pareto front. */
export function nsga2<Solution extends { objectives: ArrayLike<number> }>(
  problem: Problem<Solution>,
  { population: size, generations }: { population: number; generations: number },
  random: Random,
): Solution[] {
  const objectivesOf = (solutions: Solution[]): ArrayLike<number>[] => solutions.map(({ objectives }) => objectives);
  function fittest(solutions: Solution[]): Solution[] {
    const objectives = objectivesOf(solutions);
    const order = paretoFronts(objectives).flatMap((front) => byCrowding(front, objectives));
    return order.slice(0, size).map((at) => solutions[at]);
  }
  let population = fittest(range(size).map(() => problem.create()));
  // The population is kept fittest first, so a tournament of two goes to the lower position.
  const parent = (): Solution => population[Math.min(drawBelow(random, size), drawBelow(random, size))];
  for (let generation = 0; generation < generations; generation++) {
    population = fittest([...population, ...range(size).map(() => problem.breed(parent(), parent()))]);
  }
  return paretoFronts(objectivesOf(population))[0].map((at) => population[at]);
}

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
