import { getOrAdd } from '../collections';
import { invertSets, setAt, setCount, type SparseSets } from '../corpus/sparse-sets';
import { groupEqualSets } from './equal-sets';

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
