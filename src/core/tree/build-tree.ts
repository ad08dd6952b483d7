import { selectSets, setCount, type SparseSets } from '../corpus/sparse-sets';
import { lookUp } from '../errors';
import { groupEqualSets } from './equal-sets';
import { DISTANCES, type Distance } from '../kernel/kernel';
import { LINKAGES, type Linkage } from './linkages';
import { neighbourhoods } from './neighbourhoods';
import { Pool } from './pool';
import { treeOfJoins, type Join, type Tree } from './tree';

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
