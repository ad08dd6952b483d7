import { MERGE_RULES } from '../kernel/kernel';
import { joinByNeighbourChain } from './neighbour-chain';
import type { Pool } from './pool';
import { joinBySpanningTree } from './spanning-tree';
import type { Join } from './tree';

/** Joins distinct sets into one cluster. `weights` says how many executions each one stands for. */
export type Linkage = (pool: Pool, weights: Float64Array, join: Join) => void;

export const LINKAGES = {
  single: (pool, _weights, join) => joinBySpanningTree(pool, join),
  average: (pool, weights, join) => joinByNeighbourChain(pool, weights, MERGE_RULES.average, join),
  complete: (pool, weights, join) => joinByNeighbourChain(pool, weights, MERGE_RULES.complete, join),
  ward: (pool, weights, join) =>
    joinByNeighbourChain(pool, weights, MERGE_RULES.ward, (a, b, squared) => join(a, b, Math.sqrt(squared))),
} satisfies Record<string, Linkage>;
