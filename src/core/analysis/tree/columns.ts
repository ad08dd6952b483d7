import { getOrAdd, scramble } from '../../base/collections';
import { invertSets, setAt, setCount, SparseSetsBuilder, type SparseSets } from '../../corpus/sparse-sets';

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

/** A weighted item, as the sets that hold it. */
export interface Column {
  holders: Uint32Array;
  weight: number;
}

const WORD_BITS = 64;

/**
 * Two sets differ in the same items whichever way each item is counted, so each is counted the rarer way: by the sets
 * that lack it, if most hold it. What every set holds drops out, and items that always go together become one.
 */
export function columnsOf(sets: SparseSets): Column[] {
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

/** The bits of a word share one weight, a power of two: a column of weight 5 has a bit of 4 and a bit of 1. */
export function packWords(columns: readonly Column[]): { weight: number; bits: Uint32Array[] }[] {
  const byWeight = new Map<number, Uint32Array[]>();
  for (const { holders, weight } of columns) {
    for (let power = 1; power <= weight; power *= 2) {
      if (weight & power) getOrAdd(byWeight, power, () => []).push(holders);
    }
  }
  const words = [];
  for (let weight = Math.max(0, ...byWeight.keys()); weight >= 1; weight /= 2) {
    const bits = byWeight.get(weight) ?? [];
    // A few heavy bits do not earn a word: each becomes two of half the weight.
    const spare = bits.length % WORD_BITS;
    if (weight > 1 && spare > 0 && spare <= WORD_BITS / 3) {
      const halved = bits.splice(-spare);
      getOrAdd(byWeight, weight / 2, () => []).push(...halved, ...halved);
    }
    for (let at = 0; at < bits.length; at += WORD_BITS) words.push({ weight, bits: bits.slice(at, at + WORD_BITS) });
  }
  return words;
}

/** Counts what sets share by visiting each column's holders. */
export class RareColumns {
  private readonly holders: SparseSets;
  private readonly ofSet: SparseSets;
  /** For each column, where its holders that have not been removed end. */
  private readonly ends: Uint32Array;
  private readonly weights: Int32Array;

  constructor(columns: readonly Column[], count: number) {
    const builder = new SparseSetsBuilder();
    for (const { holders } of columns) {
      for (let i = 0; i < holders.length; i++) builder.add(holders[i]);
      builder.endSet();
    }
    this.holders = builder.build(count);
    this.ofSet = invertSets(this.holders);
    this.ends = this.holders.offsets.slice(1);
    this.weights = Int32Array.from(columns, ({ weight }) => weight);
  }

  /** Adds what a set shares with each other to the total at that one's place. */
  addOverlaps(set: number, places: Int32Array, totals: Int32Array): void {
    const { offsets, items } = this.holders;
    for (const column of setAt(this.ofSet, set)) {
      const weight = this.weights[column];
      for (let at = offsets[column], end = this.ends[column]; at < end; at++) totals[places[items[at]]] += weight;
    }
  }

  remove(set: number): void {
    const { offsets, items } = this.holders;
    for (const column of setAt(this.ofSet, set))
      items[items.indexOf(set, offsets[column])] = items[--this.ends[column]];
  }
}
