import { vectorAt, type Vectors } from '../../embedding/vectors';

const LEAF_SIZE = 16;

export function squaredDistance({ values, dimensions }: Vectors, a: number, b: number): number {
  let total = 0;
  for (let d = 0; d < dimensions; d++) total += (values[a * dimensions + d] - values[b * dimensions + d]) ** 2;
  return total;
}

export interface KdNode {
  members: Uint32Array;
  low: Float32Array;
  high: Float32Array;
  /** The position of its first child, which the second follows. 0 for a leaf. */
  child: number;
}

/** Boxes within boxes, for exact neighbours in a few dimensions. */
export class KdTree {
  /** A parent comes before its children. */
  readonly nodes: KdNode[] = [];

  constructor(private readonly points: Vectors) {
    const { values, dimensions, count } = points;
    this.add(new Uint32Array(count).map((_, i) => i));
    for (const node of this.nodes) {
      if (node.members.length <= LEAF_SIZE) continue;
      const widths = node.high.map((high, d) => high - node.low[d]);
      const widest = widths.indexOf(Math.max(...widths));
      node.members.sort((a, b) => values[a * dimensions + widest] - values[b * dimensions + widest]);
      node.child = this.nodes.length;
      this.add(node.members.subarray(0, node.members.length >> 1));
      this.add(node.members.subarray(node.members.length >> 1));
    }
  }

  /** Visits the members of each box that `enters`, given its squared distance from the point. Nearer boxes come first. */
  search(point: number, enters: (node: number, gap: number) => boolean, visit: (other: number) => void): void {
    const pending = [0];
    const gaps = [0];
    while (pending.length > 0) {
      const node = pending.pop()!;
      if (!enters(node, gaps.pop()!)) continue;
      const { child, members } = this.nodes[node];
      if (child === 0) {
        for (let at = 0; at < members.length; at++) visit(members[at]);
        continue;
      }
      const first = this.gap(point, child);
      const second = this.gap(point, child + 1);
      if (first < second) pending.push(child + 1, child);
      else pending.push(child, child + 1);
      gaps.push(Math.max(first, second), Math.min(first, second));
    }
  }

  private gap(point: number, node: number): number {
    const { values, dimensions } = this.points;
    const { low, high } = this.nodes[node];
    let total = 0;
    for (let d = 0; d < dimensions; d++) {
      const value = values[point * dimensions + d];
      total += Math.max(0, low[d] - value, value - high[d]) ** 2;
    }
    return total;
  }

  private add(members: Uint32Array): void {
    const low = new Float32Array(this.points.dimensions).fill(Infinity);
    const high = new Float32Array(this.points.dimensions).fill(-Infinity);
    for (const member of members) {
      const point = vectorAt(this.points, member);
      for (let d = 0; d < point.length; d++) {
        low[d] = Math.min(low[d], point[d]);
        high[d] = Math.max(high[d], point[d]);
      }
    }
    this.nodes.push({ members, low, high, child: 0 });
  }
}
