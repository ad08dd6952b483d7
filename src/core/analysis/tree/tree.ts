/**
 * A cluster tree in SciPy's layout. Nodes below `leaves` are leaves, and merge i makes node `leaves + i`, so children
 * come before their parents: a loop upwards or downwards walks the tree without recursion.
 */
export interface Tree {
  readonly leaves: number;
  /** These four are indexed by merge, in order of rising height. */
  readonly left: Uint32Array;
  readonly right: Uint32Array;
  readonly heights: Float64Array;
  readonly sizes: Uint32Array;
}

/** Says that the clusters which hold `a` and `b` merge at `height`. */
export type Join = (a: number, b: number, height: number) => void;

export const rootOf = (tree: Tree): number => 2 * tree.leaves - 2;

export const leavesUnder = (tree: Tree, node: number): number =>
  node < tree.leaves ? 1 : tree.sizes[node - tree.leaves];

export const childrenOf = ({ leaves, left, right }: Tree, node: number): number[] =>
  node < leaves ? [] : [left[node - leaves], right[node - leaves]];

/** The tree of joins that span the leaves. They may come in any order; those of one height keep theirs. */
export function treeOfJoins(leaves: number, span: (join: Join) => void): Tree {
  const merges = Math.max(0, leaves - 1);
  const ends = new Uint32Array(2 * merges);
  const joinHeights = new Float64Array(merges);
  const order: number[] = [];
  span((a, b, height) => {
    const join = order.length;
    ends[2 * join] = a;
    ends[2 * join + 1] = b;
    joinHeights[join] = height;
    order.push(join);
  });
  order.sort((a, b) => joinHeights[a] - joinHeights[b]);

  const above = new Uint32Array(leaves + merges).map((_, node) => node);
  const topOf = (node: number): number => {
    while (above[node] !== node) node = above[node] = above[above[node]];
    return node;
  };
  const [left, right, sizes] = [0, 1, 2].map(() => new Uint32Array(merges));
  const tree = { leaves, left, right, sizes, heights: new Float64Array(merges) };
  order.forEach((join, merge) => {
    const a = topOf(ends[2 * join]);
    const b = topOf(ends[2 * join + 1]);
    above[a] = above[b] = leaves + merge;
    left[merge] = Math.min(a, b);
    right[merge] = Math.max(a, b);
    sizes[merge] = leavesUnder(tree, a) + leavesUnder(tree, b);
    tree.heights[merge] = joinHeights[join];
  });
  return tree;
}

/** Given `totals` at the leaves, fills in every other node with the sum under it. */
export function sumUpwards<T extends Float64Array | Uint32Array>({ leaves, left, right }: Tree, totals: T): T {
  for (let merge = 0; merge < left.length; merge++) totals[leaves + merge] = totals[left[merge]] + totals[right[merge]];
  return totals;
}

/** The leaves in an order that keeps each node's together, and for each node the position of its first. */
export function orderLeaves(tree: Tree): { order: Uint32Array; starts: Uint32Array } {
  const { leaves, left, right } = tree;
  const starts = new Uint32Array(leaves + left.length);
  for (let merge = left.length - 1; merge >= 0; merge--) {
    starts[left[merge]] = starts[leaves + merge];
    starts[right[merge]] = starts[leaves + merge] + leavesUnder(tree, left[merge]);
  }
  const order = new Uint32Array(leaves);
  for (let leaf = 0; leaf < leaves; leaf++) order[starts[leaf]] = leaf;
  return { order, starts };
}
