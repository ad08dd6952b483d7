import { selectSets, type SparseSets } from '../corpus/sparse-sets';
import { scramble } from '../hash';
import type { Distance } from '../kernel/kernel';
import { Pool } from './pool';

const MOST_PIVOTS = 256;
/** Neighbourhoods are uneven: aim this far below the limit, so that most fit it at once. */
const HEADROOM = 4;

/**
 * Cuts distinct sets into groups of at most `limit`, such that a tree on each group makes one tree on them all. Pivots
 * are spread over the sets and form a group; every set goes with its nearest pivot; large groups are cut again.
 */
export function* neighbourhoods(
  sets: SparseSets,
  members: number[],
  distance: Distance,
  limit: number,
): Generator<number[]> {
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
