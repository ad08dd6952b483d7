import { setCount, type SparseSets } from '../../corpus/sparse-sets';
import { startKernel, type Distance, type Kernel } from '../kernel/kernel';
import { columnsOf, packWords, RareColumns, type Column } from './columns';

/** Below this share of the sets, visiting a column's holders costs less than a bit in every set. */
const RARE_SHARE = 1 / 16;
const BLOCK_WORDS = 4;
const BLOCK_BYTES = 32;

/** Sets whose distances are worked out a row at a time, so that no matrix of them is ever held. */
export class Pool {
  /** The first `count` are the sets still in. Until one is removed, each set's place is its own number. */
  readonly sets: Int32Array;
  count: number;
  private readonly places: Int32Array;
  private readonly rare: RareColumns;
  /** The common columns are bits: a plane holds one block of words for each place. */
  private readonly planes: Uint8Array[];
  private readonly kernel: Kernel<'planes' | 'weights' | 'sizes' | 'deviations' | 'totals' | 'row'>;
  /** These four are in the kernel's memory, by place. */
  private readonly sizes: Float64Array;
  private readonly deviations: Float64Array;
  private readonly totals: Int32Array;
  private readonly row: Float64Array;

  constructor(
    sets: SparseSets,
    private readonly distance: Distance,
  ) {
    const count = (this.count = setCount(sets));
    this.sets = new Int32Array(count).map((_, set) => set);
    this.places = this.sets.slice();
    const columns = columnsOf(sets);
    const isRare = ({ holders }: Column): boolean => holders.length < count * RARE_SHARE;
    this.rare = new RareColumns(columns.filter(isRare), count);
    const words = packWords(columns.filter((column) => !isRare(column)));
    const blocks = Math.ceil(words.length / BLOCK_WORDS);
    const planeBytes = count * BLOCK_BYTES;
    this.kernel = startKernel({
      ...{ planes: blocks * planeBytes, weights: blocks * BLOCK_WORDS * 4 },
      ...{ sizes: count * 8, deviations: count * 8, totals: count * 4, row: count * 8 },
    });
    const { at } = this.kernel;
    const memory = this.kernel.memory.buffer;
    [this.sizes, this.deviations, this.row] = [at.sizes, at.deviations, at.row].map(
      (start) => new Float64Array(memory, start, count),
    );
    this.totals = new Int32Array(memory, at.totals, count);
    this.planes = Array.from(
      { length: blocks },
      (_, i) => new Uint8Array(memory, at.planes + i * planeBytes, planeBytes),
    );

    for (let set = 0; set < count; set++) this.sizes[set] = sets.offsets[set + 1] - sets.offsets[set];
    for (const column of columns) addToHolders(this.deviations, column);
    new Uint32Array(memory, at.weights).set(words.map(({ weight }) => weight));
    words.forEach(({ bits }, word) => {
      const plane = this.planes[Math.floor(word / BLOCK_WORDS)];
      bits.forEach((holders, bit) => setBit(plane, (word % BLOCK_WORDS) * 64 + bit, holders));
    });
  }

  /** The distances from a set to each one in the pool, by place. The next call overwrites them. */
  distancesFrom(set: number): Float64Array {
    const { kernel, count } = this;
    const { weights, sizes, deviations, totals, row } = kernel.at;
    const place = this.places[set];
    this.planes.forEach(({ byteOffset: plane }, block) =>
      kernel.addOverlaps(plane + place * BLOCK_BYTES, weights + block * BLOCK_WORDS * 4, plane, totals, count),
    );
    this.rare.addOverlaps(set, this.places, this.totals);
    kernel.measure(this.distance, place, sizes, deviations, totals, row, count);
    return this.row;
  }

  /** The last set moves to its place, in the latest row of distances too. */
  remove(set: number): void {
    const { sets, places } = this;
    const place = places[set];
    const last = --this.count;
    for (const values of [sets, this.sizes, this.deviations, this.row]) values[place] = values[last];
    places[sets[place]] = place;
    for (const plane of this.planes)
      plane.copyWithin(place * BLOCK_BYTES, last * BLOCK_BYTES, (last + 1) * BLOCK_BYTES);
    this.rare.remove(set);
  }
}

function addToHolders(totals: Float64Array, { holders, weight }: Column): void {
  for (let i = 0; i < holders.length; i++) totals[holders[i]] += weight;
}

function setBit(plane: Uint8Array, bit: number, holders: Uint32Array): void {
  for (let i = 0; i < holders.length; i++) plane[holders[i] * BLOCK_BYTES + (bit >> 3)] |= 1 << (bit & 7);
}
