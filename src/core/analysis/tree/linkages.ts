import { MERGE_RULES } from '../kernel/kernel';
import { joinByNeighbourChain } from './neighbour-chain';
import type { Pool } from './pool';
import type { Join } from './tree';

/** Single linkage, which is the minimum spanning tree: Prim's algorithm, in O(n^2) time and O(n) memory. */
function joinBySpanningTree(outside: Pool, join: Join): void {
  // These two follow the pool's places.
  const gaps = new Float64Array(outside.count).fill(Infinity);
  const nearestInside = new Int32Array(outside.count);
  for (let place = 0; outside.count > 1;) {
    const newest = outside.sets[place];
    const row = outside.distancesFrom(newest);
    outside.remove(newest);
    gaps[place] = gaps[outside.count];
    nearestInside[place] = nearestInside[outside.count];
    place = narrowGaps(row, newest, outside.count, gaps, nearestInside);
    join(nearestInside[place], outside.sets[place], gaps[place]);
  }
}

/** Returns the place of the narrowest gap. */
function narrowGaps(
  row: Float64Array,
  newest: number,
  count: number,
  gaps: Float64Array,
  nearestInside: Int32Array,
): number {
  let best = 0;
  let bestGap = Infinity;
  for (let place = 0; place < count; place++) {
    let gap = gaps[place];
    if (row[place] < gap) {
      gaps[place] = gap = row[place];
      nearestInside[place] = newest;
    }
    if (gap < bestGap) {
      bestGap = gap;
      best = place;
    }
  }
  return best;
}

/** Joins distinct sets into one cluster. `weights` says how many executions each one stands for. */
export type Linkage = (pool: Pool, weights: Float64Array, join: Join) => void;

export const LINKAGES = {
  single: (pool, _weights, join) => joinBySpanningTree(pool, join),
  average: (pool, weights, join) => joinByNeighbourChain(pool, weights, MERGE_RULES.average, join),
  complete: (pool, weights, join) => joinByNeighbourChain(pool, weights, MERGE_RULES.complete, join),
  ward: (pool, weights, join) =>
    joinByNeighbourChain(pool, weights, MERGE_RULES.ward, (a, b, squared) => join(a, b, Math.sqrt(squared))),
} satisfies Record<string, Linkage>;
