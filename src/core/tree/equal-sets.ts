import { getOrAdd } from '../collections';
import { setCount, type SparseSets } from '../corpus/sparse-sets';
import { scramble } from '../hash';

/** The positions of equal sets together, in order of first appearance. No set may hold an item twice. */
export function groupEqualSets(sets: SparseSets): number[][] {
  const { offsets, items } = sets;
  const itemHashes = new Int32Array(sets.universe).map((_, item) => scramble(item + 1));
  const lastSeenIn = new Int32Array(sets.universe).fill(-1);

  const hashOf = (set: number): number => {
    let hash = 0;
    for (let at = offsets[set], end = offsets[set + 1]; at < end; at++) {
      hash = (hash + itemHashes[items[at]]) | 0;
      lastSeenIn[items[at]] = set;
    }
    // Thirty bits stay a small integer, which a Map finds fastest.
    return hash >> 2;
  };
  const equalsLastHashed = (other: number, set: number): boolean => {
    if (offsets[other + 1] - offsets[other] !== offsets[set + 1] - offsets[set]) return false;
    for (let at = offsets[other], end = offsets[other + 1]; at < end; at++) {
      if (lastSeenIn[items[at]] !== set) return false;
    }
    return true;
  };

  const groups: number[][] = [];
  const byHash = new Map<number, number[][]>();
  for (let set = 0; set < setCount(sets); set++) {
    const candidates = getOrAdd(byHash, hashOf(set), () => []);
    const equal = candidates.find((group) => equalsLastHashed(group[0], set));
    if (equal) equal.push(set);
    else candidates.push((groups[groups.length] = [set]));
  }
  return groups;
}
