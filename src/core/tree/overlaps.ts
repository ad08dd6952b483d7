import { getOrAdd } from '../collections';
import { invertSets, setAt, SparseSetsBuilder, type SparseSets } from '../corpus/sparse-sets';
import { startKernel } from './kernel';

/** A weighted item, as the sets that hold it. */
export interface Column {
  holders: Uint32Array;
  weight: number;
}

/** For one set, the weight of what it shares with each set. The next call overwrites the result. */
export type Overlaps = (set: number) => Int32Array;

/** Below this share of the sets, visiting a column's holders costs less than a bit in every set. */
const RARE_SHARE = 1 / 16;
const WORD_BITS = 64;
const BLOCK_WORDS = 4;
const BLOCK_BYTES = 32;

export function indexOverlaps(columns: readonly Column[], count: number): Overlaps {
  const isRare = (column: Column): boolean => column.holders.length < count * RARE_SHARE;
  const countCommon = indexAsBits(
    columns.filter((column) => !isRare(column)),
    count,
  );
  const rare = columns.filter(isRare);
  const holders = holdersOf(rare, count);
  const rareOf = invertSets(holders);
  return (set) => {
    const totals = countCommon(set);
    for (const column of setAt(rareOf, set)) addTo(totals, holders, column, rare[column].weight);
    return totals;
  };
}

function holdersOf(columns: readonly Column[], count: number): SparseSets {
  const builder = new SparseSetsBuilder();
  for (const { holders } of columns) {
    for (let i = 0; i < holders.length; i++) builder.add(holders[i]);
    builder.endSet();
  }
  return builder.build(count);
}

function addTo(totals: Int32Array, { offsets, items }: SparseSets, column: number, weight: number): void {
  for (let at = offsets[column], end = offsets[column + 1]; at < end; at++) totals[items[at]] += weight;
}

/** The bits of a word share one weight, a power of two: a column of weight 5 has a bit of 4 and a bit of 1. */
function packWords(columns: readonly Column[]): { weight: number; bits: Uint32Array[] }[] {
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

/** The kernel's memory holds every set's first block, then every set's second and so on, the weights, the totals. */
function indexAsBits(columns: readonly Column[], count: number): Overlaps {
  const words = packWords(columns);
  const blocks = Math.ceil(words.length / BLOCK_WORDS);
  const planeBytes = count * BLOCK_BYTES;
  const weightsAt = blocks * planeBytes;
  const totalsAt = weightsAt + blocks * BLOCK_WORDS * 4;
  const { memory, addOverlaps } = startKernel(totalsAt + count * 4);

  const bytes = new Uint8Array(memory);
  const weights = new Uint32Array(memory, weightsAt, words.length);
  words.forEach(({ weight, bits }, word) => {
    weights[word] = weight;
    const wordAt = Math.floor(word / BLOCK_WORDS) * planeBytes + (word % BLOCK_WORDS) * (WORD_BITS / 8);
    bits.forEach((holders, bit) => {
      const byteAt = wordAt + (bit >> 3);
      for (let i = 0; i < holders.length; i++) bytes[byteAt + holders[i] * BLOCK_BYTES] |= 1 << (bit & 7);
    });
  });

  const totals = new Int32Array(memory, totalsAt, count);
  return (set) => {
    totals.fill(0);
    for (let block = 0; block < blocks; block++) {
      const plane = block * planeBytes;
      addOverlaps(plane + set * BLOCK_BYTES, weightsAt + block * BLOCK_WORDS * 4, plane, totalsAt, count);
    }
    return totals;
  };
}
