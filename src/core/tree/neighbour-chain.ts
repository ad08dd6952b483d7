import type { FillRow } from './distances';
import type { Join } from './tree';

/** How a linkage measures clusters (Lance and Williams). */
export interface MergeRule {
  /** The distance from a cluster of `size` to the union of two others, which lie `gap` apart. */
  toUnion(toA: number, toB: number, sizeA: number, sizeB: number, size: number, gap: number): number;
  /** Where the distance between two groups of equal sets depends on their sizes. */
  ofGroups?(distance: number, sizeA: number, sizeB: number): number;
}

/** A cluster's distances to the others, as they stood after `merges` merges. */
interface Row {
  distances: Float64Array;
  merges: number;
}

/**
 * The nearest-neighbour chain, in O(n^2) time, without the usual distance matrix. A set gets its row when the chain
 * first reaches it, and a row catches up with the merges that it missed only when it is next read. So memory is
 * touched a row at a time, and only the clusters that the chain has visited take any.
 */
class Clusters {
  private readonly sizes: Float64Array;
  private readonly rows: (Row | undefined)[];
  private readonly spareRows: Float64Array[] = [];
  /** The first `count` are the clusters, rising. Each is named after one of its sets. */
  private readonly names: Int32Array;
  count: number;
  /** For each merge: the two names, and the two sizes and the gap. */
  private readonly mergedNames: Int32Array;
  private readonly mergedMeasures: Float64Array;
  private merges = 0;

  constructor(
    private readonly fillRow: FillRow,
    private readonly weights: Float64Array,
    private readonly rule: MergeRule,
  ) {
    this.count = weights.length;
    this.sizes = weights.slice();
    this.rows = new Array<Row | undefined>(this.count).fill(undefined);
    this.names = new Int32Array(this.count).map((_, set) => set);
    this.mergedNames = new Int32Array(2 * this.count);
    this.mergedMeasures = new Float64Array(3 * this.count);
  }

  nearestTo(cluster: number): number {
    const { names, count } = this;
    const distances = this.distancesFrom(cluster);
    let nearest = -1;
    let least = Infinity;
    for (let i = 0; i < count; i++) {
      if (distances[names[i]] < least && names[i] !== cluster) {
        nearest = names[i];
        least = distances[nearest];
      }
    }
    return nearest;
  }

  distancesFrom(cluster: number): Float64Array {
    const row = (this.rows[cluster] ??= { distances: this.firstDistances(cluster), merges: 0 });
    const { distances } = row;
    const { mergedNames: names, mergedMeasures: measures, merges } = this;
    const { toUnion } = this.rule;
    const size = this.sizes[cluster];
    for (let merge = row.merges; merge < merges; merge++) {
      const a = names[2 * merge];
      const at = 3 * merge;
      const toB = distances[names[2 * merge + 1]];
      distances[a] = toUnion(distances[a], toB, measures[at], measures[at + 1], size, measures[at + 2]);
    }
    row.merges = merges;
    return distances;
  }

  /** The union takes the name `a`. */
  merge(a: number, b: number, gap: number): void {
    const { names, sizes, count } = this;
    const { toUnion } = this.rule;
    const fromA = this.distancesFrom(a);
    const fromB = this.distancesFrom(b);
    const sizeA = sizes[a];
    const sizeB = sizes[b];
    for (let i = 0; i < count; i++) {
      const other = names[i];
      fromA[other] = toUnion(fromA[other], fromB[other], sizeA, sizeB, sizes[other], gap);
    }
    this.mergedNames.set([a, b], 2 * this.merges);
    this.mergedMeasures.set([sizeA, sizeB, gap], 3 * this.merges);
    this.rows[a]!.merges = ++this.merges;
    this.rows[b] = undefined;
    this.spareRows.push(fromB);
    sizes[a] += sizeB;
    const place = names.indexOf(b);
    names.copyWithin(place, place + 1, this.count--);
  }

  private firstDistances(set: number): Float64Array {
    const { weights } = this;
    const { ofGroups } = this.rule;
    const row = this.spareRows.pop() ?? new Float64Array(weights.length);
    this.fillRow(set, row);
    if (ofGroups) for (let i = 0; i < row.length; i++) row[i] = ofGroups(row[i], weights[set], weights[i]);
    return row;
  }
}

export function joinByNeighbourChain(fillRow: FillRow, weights: Float64Array, rule: MergeRule, join: Join): void {
  const clusters = new Clusters(fillRow, weights, rule);
  const heights = new Float64Array(weights.length);
  const chain = [0];
  while (clusters.count > 1) {
    const tip = chain[chain.length - 1];
    const previous = chain.at(-2);
    const nearest = clusters.nearestTo(tip);
    const distances = clusters.distancesFrom(tip);
    // Two rows can round one distance differently, so a tie may look like a way back into the chain.
    if (previous === undefined || (distances[nearest] < distances[previous] && !chain.includes(nearest))) {
      chain.push(nearest);
      continue;
    }
    // For the same reason, a merge could come out a hair below its own parts.
    heights[previous] = Math.max(distances[previous], heights[previous], heights[tip]);
    join(previous, tip, heights[previous]);
    clusters.merge(previous, tip, distances[previous]);
    chain.length = Math.max(1, chain.length - 2);
  }
}
