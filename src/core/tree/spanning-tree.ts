import type { FillRow } from './distances';
import type { Join } from './tree';

/** Single linkage, which is the minimum spanning tree: Prim's algorithm, in O(n^2) time and O(n) memory. */
export function joinBySpanningTree(fillRow: FillRow, count: number, join: Join): void {
  const row = new Float64Array(count);
  // The first `left` places of these three describe the sets not yet in the tree.
  const outside = new Int32Array(count).map((_, place) => place + 1);
  const gaps = new Float64Array(count).fill(Infinity);
  const nearestInside = new Int32Array(count);
  for (let left = count - 1, newest = 0; left > 0; left--) {
    fillRow(newest, row);
    const place = narrowGaps(row, newest, left, outside, gaps, nearestInside);
    newest = outside[place];
    join(nearestInside[place], newest, gaps[place]);
    for (const values of [outside, gaps, nearestInside]) values[place] = values[left - 1];
  }
}

/** Returns the place of the narrowest gap. */
function narrowGaps(
  row: Float64Array,
  newest: number,
  left: number,
  outside: Int32Array,
  gaps: Float64Array,
  nearestInside: Int32Array,
): number {
  let best = 0;
  let bestGap = Infinity;
  for (let place = 0; place < left; place++) {
    let gap = gaps[place];
    if (row[outside[place]] < gap) {
      gaps[place] = gap = row[outside[place]];
      nearestInside[place] = newest;
    }
    if (gap < bestGap) {
      bestGap = gap;
      best = place;
    }
  }
  return best;
}
