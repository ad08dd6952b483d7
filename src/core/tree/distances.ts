import { invertSets, setAt, setCount, type SparseSets } from '../corpus/sparse-sets';
import { groupEqualSets } from './equal-sets';
import { indexOverlaps, type Column } from './overlaps';

/** The distance between two sets of `a` and `b` items, where `differing` items are in one and not the other. */
export type Distance = (differing: number, a: number, b: number) => number;

export const DISTANCES = {
  jaccard: (differing, a, b) => (2 * differing) / (a + b + differing || 1),
  dice: (differing, a, b) => differing / (a + b || 1),
  cosine: (differing, a, b) => (differing === 0 ? 0 : 1 - (a + b - differing) / (2 * Math.sqrt(a * b) || 1)),
  manhattan: (differing) => differing,
  euclidean: (differing) => Math.sqrt(differing),
} satisfies Record<string, Distance>;

/** Writes the distances from one set to every set into `row`. No matrix of them is ever held. */
export type FillRow = (set: number, row: Float64Array) => void;

export function distanceRows(sets: SparseSets, distance: Distance): FillRow {
  const count = setCount(sets);
  const sizes = new Int32Array(count).map((_, set) => sets.offsets[set + 1] - sets.offsets[set]);
  const columns = deviationsOf(sets);
  const deviations = new Int32Array(count);
  for (const { holders, weight } of columns) {
    for (let i = 0; i < holders.length; i++) deviations[holders[i]] += weight;
  }
  const overlapsOf = indexOverlaps(columns, count);
  return (set, row) => fill(row, set, overlapsOf(set), deviations, sizes, distance);
}

function fill(
  row: Float64Array,
  set: number,
  overlaps: Int32Array,
  deviations: Int32Array,
  sizes: Int32Array,
  distance: Distance,
): void {
  const [size, deviation] = [sizes[set], deviations[set]];
  for (let other = 0; other < overlaps.length; other++) {
    row[other] = distance(deviation + deviations[other] - 2 * overlaps[other], size, sizes[other]);
  }
}

/**
 * Two sets differ in the same items whichever way each item is counted, so each is counted the rarer way: by the sets
 * that lack it, if most hold it. What every set holds drops out, and items that always go together become one.
 */
function deviationsOf(sets: SparseSets): Column[] {
  const count = setCount(sets);
  const byItem = invertSets(sets);
  return groupEqualSets(byItem)
    .map((items) => {
      const holders = setAt(byItem, items[0]);
      return { holders: holders.length > count / 2 ? complement(holders, count) : holders, weight: items.length };
    })
    .filter(({ holders }) => holders.length > 0);
}

function complement(sorted: Uint32Array, count: number): Uint32Array {
  const others = new Uint32Array(count - sorted.length);
  for (let value = 0, passed = 0; value < count; value++) {
    if (passed < sorted.length && sorted[passed] === value) passed++;
    else others[value - passed] = value;
  }
  return others;
}
