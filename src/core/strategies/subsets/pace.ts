import type { Vectors } from '../../analysis/embedding/vectors';
import { maxBy, range, sum } from '../../base/collections';
import { shuffled, type Random } from '../../base/random';
import type { Corpus } from '../../corpus/corpus';
import { clusteringOf } from './hdbscan';
import { squaredDistance } from './kd-tree';

const NOISE_SHARE = 0.2;
/** A large cluster is stood for by a sample, since its kernel matrix is quadratic. */
const MOST_MEMBERS = 2000;

/** MMD-critic's prototypes: greedily, those whose mean kernel embedding comes closest to the whole cluster's. */
function prototypes(points: Vectors, members: readonly number[], count: number): number[] {
  const spread =
    sum(members.map((member, at) => squaredDistance(points, member, members.at(at - 1)!))) / members.length;
  const kernel = (a: number, b: number): number => Math.exp(-squaredDistance(points, a, b) / (spread || 1));
  const likeAll = members.map((a) => members.reduce((total, b) => total + kernel(a, b), 0) / members.length);
  const likeChosen = new Float64Array(members.length);
  const positions = range(members.length);
  return range(count).map((chosen) => {
    const best = maxBy(positions, (at) => likeAll[at] - likeChosen[at] / (chosen + 1))!;
    members.forEach((member, at) => (likeChosen[at] += kernel(member, members[best])));
    likeChosen[best] = Infinity;
    return members[best];
  });
}

/** Adaptive random selection: each is the farthest from those before it. */
function farApart(points: Vectors, members: readonly number[], count: number): number[] {
  const gaps = new Float64Array(members.length).fill(Infinity);
  const positions = range(members.length);
  return range(count).map(() => {
    const best = maxBy(positions, (at) => gaps[at])!;
    members.forEach((member, at) => (gaps[at] = Math.min(gaps[at], squaredDistance(points, member, members[best]))));
    gaps[best] = -1;
    return members[best];
  });
}

/** Prototypes of each cluster in proportion to its size, and a fifth of the subset from the noise. */
export function paceSubset(corpus: Corpus, candidates: readonly number[], size: number, random: Random): number[] {
  const { points, clusters, noise } = clusteringOf(corpus);
  const allowed = new Set(candidates);
  const [outliers, ...groups] = [noise, ...clusters].map((members) =>
    shuffled(
      random,
      members.filter((index) => allowed.has(index)),
    ),
  );
  const clustered = candidates.length - outliers.length;
  const fromNoise = Math.max(size - clustered, Math.min(outliers.length, Math.round(NOISE_SHARE * size)));
  const quotaOf = (members: number): number => Math.round(((size - fromNoise) * members) / (clustered || 1));
  let before = 0;
  const typical = groups.flatMap((members) => {
    // Rounding the running total makes the quotas add up.
    const quota = quotaOf(before + members.length) - quotaOf(before);
    before += members.length;
    return prototypes(points, members.slice(0, Math.max(quota, MOST_MEMBERS)), quota);
  });
  return [...typical, ...farApart(points, outliers.slice(0, Math.max(fromNoise, MOST_MEMBERS)), fromNoise)];
}
