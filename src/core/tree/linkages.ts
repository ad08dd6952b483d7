import type { FillRow } from './distances';
import { joinByNeighbourChain, type MergeRule } from './neighbour-chain';
import { joinBySpanningTree } from './spanning-tree';
import type { Join } from './tree';

/** Joins distinct sets into one cluster. `weights` says how many executions each one stands for. */
export type Linkage = (fillRow: FillRow, weights: Float64Array, join: Join) => void;

const AVERAGE: MergeRule = { toUnion: (toA, toB, sizeA, sizeB) => (toA * sizeA + toB * sizeB) / (sizeA + sizeB) };

const COMPLETE: MergeRule = { toUnion: (toA, toB) => Math.max(toA, toB) };

/** In squared distances. */
const WARD: MergeRule = {
  toUnion: (toA, toB, sizeA, sizeB, size, gap) =>
    (toA * (sizeA + size) + toB * (sizeB + size) - gap * size) / (sizeA + sizeB + size),
  ofGroups: (distance, sizeA, sizeB) => (2 * distance * distance * sizeA * sizeB) / (sizeA + sizeB),
};

export const LINKAGES = {
  single: (fillRow, weights, join) => joinBySpanningTree(fillRow, weights.length, join),
  average: (fillRow, weights, join) => joinByNeighbourChain(fillRow, weights, AVERAGE, join),
  complete: (fillRow, weights, join) => joinByNeighbourChain(fillRow, weights, COMPLETE, join),
  ward: (fillRow, weights, join) =>
    joinByNeighbourChain(fillRow, weights, WARD, (a, b, squared) => join(a, b, Math.sqrt(squared))),
} satisfies Record<string, Linkage>;
