/** Many sets of small integers in two arrays: set i is `items[offsets[i] .. offsets[i + 1]]`, in no set order. */
export interface SparseSets {
  readonly offsets: Uint32Array;
  readonly items: Uint32Array;
  /** Every item is below this. */
  readonly universe: number;
}

export const setCount = (sets: SparseSets): number => sets.offsets.length - 1;

export const setAt = (sets: SparseSets, index: number): Uint32Array =>
  sets.items.subarray(sets.offsets[index], sets.offsets[index + 1]);

const MOST_GROWTH = 16;
const MOST_ITEMS = 2 ** 32 - 1;

export class SparseSetsBuilder {
  private readonly offsets = [0];
  private items = new Uint32Array(1 << 12);
  private length = 0;

  constructor(private readonly expectedSets = 0) {}

  add(item: number): void {
    if (this.length === this.items.length) this.grow(1);
    this.items[this.length++] = item;
  }

  addAll(items: Uint32Array): void {
    if (this.length + items.length > this.items.length) this.grow(items.length);
    this.items.set(items, this.length);
    this.length += items.length;
  }

  endSet(): void {
    this.offsets.push(this.length);
  }

  build(universe: number): SparseSets {
    return { offsets: Uint32Array.from(this.offsets), items: this.items.subarray(0, this.length), universe };
  }

  private grow(needed: number): void {
    // Room that is never written to costs nothing, while each copy does.
    const factor = Math.min(MOST_GROWTH, Math.max(2, (1.25 * this.expectedSets) / this.offsets.length));
    const grown = new Uint32Array(Math.min(MOST_ITEMS, Math.ceil(factor * this.length) + needed));
    grown.set(this.items.subarray(0, this.length));
    this.items = grown;
  }
}

/** The sets at `indices`, each cut down to the items that `keep` allows. */
export function selectSets(sets: SparseSets, indices: Iterable<number>, keep?: Uint8Array): SparseSets {
  const builder = new SparseSetsBuilder();
  for (const index of indices) {
    for (let at = sets.offsets[index]; at < sets.offsets[index + 1]; at++) {
      if (!keep || keep[sets.items[at]]) builder.add(sets.items[at]);
    }
    builder.endSet();
  }
  return builder.build(sets.universe);
}

/** For each item, the sets that hold it, in rising order. */
export function invertSets(sets: SparseSets): SparseSets {
  const offsets = new Uint32Array(sets.universe + 1);
  for (let at = 0; at < sets.items.length; at++) offsets[sets.items[at] + 1]++;
  for (let item = 0; item < sets.universe; item++) offsets[item + 1] += offsets[item];
  const free = offsets.slice();
  const items = new Uint32Array(sets.items.length);
  const universe = setCount(sets);
  for (let set = 0; set < universe; set++) {
    for (let at = sets.offsets[set]; at < sets.offsets[set + 1]; at++) items[free[sets.items[at]]++] = set;
  }
  return { offsets, items, universe };
}
