import { scramble } from '../../base/collections';
import { lookUp } from '../../base/errors';
import { selectSets, setCount, type SparseSets } from '../../corpus/sparse-sets';
import { DISTANCES, type Distance } from '../kernel/kernel';
import { groupEqualSets } from './columns';
import { LINKAGES, type Linkage } from './linkages';
import { Pool } from './pool';
import { treeOfJoins, type Join, type Tree } from './tree';

const MOST_PIVOTS = 256;
/** Neighbourhoods are uneven: aim this far below the limit, so that most fit it at once. */
const HEADROOM = 4;

/**
 * Cuts distinct sets into groups of at most `limit`, such that a tree on each group makes one tree on them all. Pivots
 * are spread over the sets and form a group; every set goes with its nearest pivot; large groups are cut again.
 */
function* neighbourhoods(sets: SparseSets, members: number[], distance: Distance, limit: number): Generator<number[]> {
  const pending = [members];
  for (let group = pending.pop(); group; group = pending.pop()) {
    if (group.length <= limit) {
      yield group;
      continue;
    }
    const pivots = choosePivots(group.length, Math.min(MOST_PIVOTS, limit, (HEADROOM * group.length) / limit));
    const followers = followersOf(selectSets(sets, group), pivots, distance);
    // One pivot can be nearest to almost every set. Halving its group keeps the number of rounds logarithmic.
    const most = Math.ceil(group.length / 2) - 1;
    for (const [i, pivot] of pivots.entries()) {
      for (let at = 0; at < followers[i].length; at += most) {
        pending.push([pivot, ...followers[i].slice(at, at + most)].map((place) => group[place]));
      }
    }
    yield pivots.map((place) => group[place]);
  }
}

/** One place from each of equal stretches, at an offset that no rhythm in the corpus can follow. */
function choosePivots(places: number, wanted: number): number[] {
  const count = Math.min(places, Math.ceil(wanted));
  const stretch = Math.floor(places / count);
  return Array.from({ length: count }, (_, i) => Math.floor((i * places) / count) + ((scramble(i) >>> 0) % stretch));
}

function followersOf(sets: SparseSets, pivots: number[], distance: Distance): number[][] {
  const pool = new Pool(sets, distance);
  const least = new Float64Array(pool.count).fill(Infinity);
  const nearest = new Int32Array(pool.count);
  pivots.forEach((pivot, i) => {
    const row = pool.distancesFrom(pivot);
    for (let place = 0; place < row.length; place++) {
      if (row[place] < least[place]) {
        least[place] = row[place];
        nearest[place] = i;
      }
    }
  });
  const followers = pivots.map((): number[] => []);
  nearest.forEach((i, place) => {
    if (place !== pivots[i]) followers[i].push(place);
  });
  return followers;
}

export interface TreeOptions {
  /** A name in `LINKAGES`: single by default. */
  linkage?: string;
  /** A name in `DISTANCES`: jaccard by default. */
  distance?: string;
  /** How many executions each set stands for: one by default. */
  weights?: ArrayLike<number>;
  /** With more distinct sets than this (at least 2), the tree is approximate, and takes about linear time. */
  exactUpTo?: number;
}

/** The size of the groups within which an approximate tree is exact. */
export const NEIGHBOURHOOD = 1000;

/** The cluster tree whose leaf i is set i. */
export function buildTree(sets: SparseSets, options: TreeOptions = {}): Tree {
  const linkage = lookUp<Linkage>(LINKAGES, options.linkage ?? 'single', 'linkage');
  const distance = lookUp<Distance>(DISTANCES, options.distance ?? 'jaccard', 'distance');
  const { weights, exactUpTo = Infinity } = options;
  return treeOfJoins(setCount(sets), (join) => {
    const groupWeights = new Float64Array(setCount(sets));
    const distinct = groupEqualSets(sets).map((equal) => {
      joinInPairs(equal, join);
      for (const set of equal) groupWeights[equal[0]] += weights?.[set] ?? 1;
      return equal[0];
    });
    const limit = distinct.length <= exactUpTo ? Infinity : Math.min(exactUpTo, NEIGHBOURHOOD);
    for (const members of neighbourhoods(sets, distinct, distance, limit)) {
      linkage(
        new Pool(members.length === setCount(sets) ? sets : selectSets(sets, members), distance),
        Float64Array.from(members, (set) => groupWeights[set]),
        (a, b, height) => join(members[a], members[b], height),
      );
    }
  });
}

/** Pairs, then pairs of pairs: a balanced subtree favours none of the equal sets in a walk from its top. */
function joinInPairs(equal: readonly number[], join: Join): void {
  for (let step = 1; step < equal.length; step *= 2) {
    for (let at = step; at < equal.length; at += 2 * step) join(equal[at - step], equal[at], 0);
  }
}
