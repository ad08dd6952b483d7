import { positions } from '../../analysis/embedding/bank';
import { partition, type Vectors } from '../../analysis/embedding/vectors';

const LEAF_SIZE = 16;
/** Each split halves a box, so no search of 2^32 points has more boxes pending. */
const MOST_PENDING = 64;

export function squaredDistance({ values, dimensions }: Vectors, a: number, b: number): number {
  let total = 0;
  for (let d = 0; d < dimensions; d++) {
    const difference = values[a * dimensions + d] - values[b * dimensions + d];
    total += difference * difference;
  }
  return total;
}

interface KdNode {
  /** Its members are those from `start` up to `end` in the tree's `order`. */
  start: number;
  end: number;
  /** The position of its first child, which the second follows. 0 for a leaf. */
  child: number;
}

/** Boxes within boxes, for exact neighbours in a few dimensions. */
export class KdTree {
  /** A parent comes before its children. */
  readonly nodes: KdNode[] = [];
  /** The points, box by box. Searches are far quicker in this order, since each finds the last one's boxes at hand. */
  readonly order: Uint32Array;
  /** For each node and dimension, the lowest and the highest value. */
  private readonly bounds: number[] = [];
  private readonly pending = new Uint32Array(MOST_PENDING);
  private readonly gaps = new Float64Array(MOST_PENDING);

  constructor(private readonly points: Vectors) {
    const { values, dimensions, count } = points;
    const keys = new Float32Array(count);
    this.order = positions(count);
    this.nodes.push({ start: 0, end: count, child: 0 });
    for (const node of this.nodes) {
      const { start, end } = node;
      const members = this.order.subarray(start, end);
      const widest = this.enclose(members);
      if (members.length <= LEAF_SIZE) continue;
      for (let at = 0; at < members.length; at++) keys[members[at]] = values[members[at] * dimensions + widest];
      const half = members.length >> 1;
      partition(members, keys, half);
      node.child = this.nodes.length;
      this.nodes.push({ start, end: start + half, child: 0 }, { start: start + half, end, child: 0 });
    }
  }

  /** Visits the members of each box that `enters`, given its squared distance from the point. Nearer boxes come first. */
  search(point: number, enters: (node: number, gap: number) => boolean, visit: (other: number) => void): void {
    const { pending, gaps, order } = this;
    pending[0] = gaps[0] = 0;
    for (let top = 0; top >= 0; top--) {
      if (!enters(pending[top], gaps[top])) continue;
      const { start, end, child } = this.nodes[pending[top]];
      if (child === 0) {
        for (let at = start; at < end; at++) visit(order[at]);
        continue;
      }
      const first = this.gap(point, child);
      const second = this.gap(point, child + 1);
      const firstIsNearer = first < second;
      pending[top] = firstIsNearer ? child + 1 : child;
      gaps[top++] = firstIsNearer ? second : first;
      pending[top] = firstIsNearer ? child : child + 1;
      gaps[top++] = firstIsNearer ? first : second;
    }
  }

  private gap(point: number, node: number): number {
    const { values, dimensions } = this.points;
    const { bounds } = this;
    let total = 0;
    for (let d = 0, at = 2 * node * dimensions; d < dimensions; d++, at += 2) {
      const value = values[point * dimensions + d];
      const outside = value < bounds[at] ? bounds[at] - value : value > bounds[at + 1] ? value - bounds[at + 1] : 0;
      total += outside * outside;
    }
    return total;
  }

  /** Adds the next node's bounds, and returns its widest dimension. */
  private enclose(members: Uint32Array): number {
    const { values, dimensions } = this.points;
    const widths = [];
    for (let d = 0; d < dimensions; d++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = 0; at < members.length; at++) {
        low = Math.min(low, values[members[at] * dimensions + d]);
        high = Math.max(high, values[members[at] * dimensions + d]);
      }
      this.bounds.push(low, high);
      widths.push(high - low);
    }
    return widths.indexOf(Math.max(...widths));
  }
}
