import { InputError } from '../../base/errors';
import { MERGE_RULES, PAGE_BYTES, startKernel, type Kernel, type MergeRule } from '../kernel/kernel';
import type { Pool } from './pool';
import type { Join } from './tree';

/** As assembly/linkage.ts reads them. */
const MERGE_BYTES = 32;
const LINE_BYTES = 64;
/** All that WebAssembly can address, less a page. */
const MOST_BYTES = 2 ** 32 - PAGE_BYTES;

/** Where a cluster's distances to the others are, as they stood when the log of merges ended at `upTo`. */
interface Row {
  at: number;
  upTo: number;
}

/**
 * The clusters and their distances, without the usual matrix. A set gets its row when the chain first reaches it, and
 * a row catches up with the merges that it missed only when it is next read. So memory is touched a row at a time,
 * and only the clusters that the chain has reached take any. A cluster is named after one of its sets, and is
 * infinitely far from itself and from the names that merges have used up.
 */
class Clusters {
  private readonly rowBytes: number;
  private readonly kernel: Kernel<'sizes' | 'merges' | 'rows'>;
  /** The kernel's memory, which starts with the size of each cluster. */
  private numbers: Float64Array;
  private readonly rows: (Row | undefined)[];
  private readonly spareRows: number[] = [];
  private rowsEnd: number;
  private mergesEnd: number;

  constructor(
    private readonly pool: Pool,
    private readonly weights: Float64Array,
    private readonly rule: MergeRule,
  ) {
    this.rowBytes = Math.ceil(weights.byteLength / LINE_BYTES) * LINE_BYTES;
    this.kernel = startKernel({ sizes: this.rowBytes, merges: weights.length * MERGE_BYTES, rows: 0 });
    this.numbers = new Float64Array(this.kernel.memory.buffer);
    this.numbers.fill(1, 0, this.rowBytes / 8).set(weights);
    this.rows = new Array<Row | undefined>(weights.length).fill(undefined);
    ({ rows: this.rowsEnd, merges: this.mergesEnd } = this.kernel.at);
  }

  nearestTo(cluster: number): number {
    return this.kernel.nearest(this.rowOf(cluster).at, this.rowBytes);
  }

  distance(from: number, to: number): number {
    const { at } = this.rowOf(from);
    return this.numbers[at / 8 + to];
  }

  /** The union takes the name `a`. */
  merge(a: number, b: number, gap: number): void {
    const [rowA, rowB] = [this.rowOf(a), this.rowOf(b)];
    const { numbers, kernel, mergesEnd } = this;
    new Uint32Array(numbers.buffer, mergesEnd, 2).set([a, b]);
    numbers.set([numbers[a], numbers[b], gap], mergesEnd / 8 + 1);
    kernel.unite(this.rule, mergesEnd, rowA.at, rowB.at, kernel.at.sizes, this.rowBytes);
    rowA.upTo = this.mergesEnd += MERGE_BYTES;
    numbers[a] += numbers[b];
    this.rows[b] = undefined;
    this.spareRows.push(rowB.at);
  }

  private rowOf(cluster: number): Row {
    const row = (this.rows[cluster] ??= this.firstRow(cluster));
    this.kernel.catchUp(this.rule, row.upTo, this.mergesEnd, row.at, this.numbers[cluster]);
    row.upTo = this.mergesEnd;
    return row;
  }

  private firstRow(set: number): Row {
    const { weights } = this;
    const at = this.spareRows.pop() ?? this.newRow();
    const row = this.numbers.subarray(at / 8, (at + this.rowBytes) / 8);
    row.fill(Infinity, weights.length).set(this.pool.distancesFrom(set));
    if (this.rule === MERGE_RULES.ward) {
      for (let i = 0; i < weights.length; i++)
        row[i] *= (2 * row[i] * weights[set] * weights[i]) / (weights[set] + weights[i]);
    }
    row[set] = Infinity;
    return { at, upTo: this.kernel.at.merges };
  }

  private newRow(): number {
    const { memory } = this.kernel;
    const at = this.rowsEnd;
    const bytes = memory.buffer.byteLength;
    if ((this.rowsEnd += this.rowBytes) <= bytes) return at;
    if (this.rowsEnd > MOST_BYTES)
      throw new InputError('an exact tree needs more than 4 GB. Ask for an approximate one');
    memory.grow(Math.ceil((Math.min(MOST_BYTES, 1.5 * this.rowsEnd) - bytes) / PAGE_BYTES));
    this.numbers = new Float64Array(memory.buffer);
    return at;
  }
}

/** The nearest-neighbour chain, in O(n^2) time. */
export function joinByNeighbourChain(pool: Pool, weights: Float64Array, rule: MergeRule, join: Join): void {
  const clusters = new Clusters(pool, weights, rule);
  const heights = new Float64Array(weights.length);
  const chain = [0];
  for (let left = weights.length; left > 1;) {
    const tip = chain[chain.length - 1];
    const previous = chain.at(-2);
    const nearest = clusters.nearestTo(tip);
    const gap = previous === undefined ? Infinity : clusters.distance(tip, previous);
    // Two rows can round one distance differently, so a tie may look like a way back into the chain.
    if (previous === undefined || (clusters.distance(tip, nearest) < gap && !chain.includes(nearest))) {
      chain.push(nearest);
      continue;
    }
    // For the same reason, a merge could come out a hair below its own parts.
    heights[previous] = Math.max(gap, heights[previous], heights[tip]);
    join(previous, tip, heights[previous]);
    clusters.merge(previous, tip, gap);
    chain.length = Math.max(1, chain.length - 2);
    left--;
  }
}
