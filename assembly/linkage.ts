// The rows of a nearest-neighbour chain: see src/core/analysis/tree/neighbour-chain.ts.

/** Numbered as `MERGE_RULES` in src/core/analysis/kernel/kernel.ts. The last is Ward's, in squared distances. */
const enum Rule {
  Average,
  Complete,
}

/**
 * From a cluster of `size` to the union of two others (Lance and Williams), for two clusters at once. The `merge` is
 * the names of the two as 32-bit integers, and then their sizes and their gap.
 */
function toUnion(rule: Rule, merge: usize, toA: v128, toB: v128, size: v128): v128 {
  if (rule == Rule.Complete) return f64x2.pmax(toA, toB);
  const sizeA = v128.load_splat<f64>(merge, 8);
  const sizeB = v128.load_splat<f64>(merge, 16);
  const weighted = f64x2.add(f64x2.mul(toA, sizeA), f64x2.mul(toB, sizeB));
  const both = f64x2.add(sizeA, sizeB);
  if (rule == Rule.Average) return f64x2.div(weighted, both);
  const excess = f64x2.sub(f64x2.add(toA, toB), v128.load_splat<f64>(merge, 24));
  return f64x2.div(f64x2.add(weighted, f64x2.mul(excess, size)), f64x2.add(both, size));
}

/** Applies the merges from `merge` up to `end` to the row of a cluster of `size`. */
export function catchUp(rule: Rule, merge: usize, end: usize, row: usize, size: f64): void {
  const sizes = f64x2.splat(size);
  for (; merge < end; merge += 32) {
    const a = row + load<u32>(merge) * 8;
    const b = row + load<u32>(merge, 4) * 8;
    const distance = inline.always(toUnion(rule, merge, v128.load_splat<f64>(a), v128.load_splat<f64>(b), sizes));
    store<f64>(a, f64x2.extract_lane(distance, 0));
    store<f64>(b, Infinity);
  }
}

/** Makes `rowA` the row of the union. */
export function unite(rule: Rule, merge: usize, rowA: usize, rowB: usize, sizes: usize, rowBytes: usize): void {
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const toA = v128.load(rowA + at);
    v128.store(rowA + at, inline.always(toUnion(rule, merge, toA, v128.load(rowB + at), v128.load(sizes + at))));
  }
}

/** The position of the first least value in a row of whole 64-byte lines. */
export function nearest(row: usize, rowBytes: usize): usize {
  let best = row;
  let least = f64x2.splat(load<f64>(row));
  for (let line = row; line < row + rowBytes; line += 64) {
    const low = f64x2.pmin(v128.load(line), v128.load(line, 16));
    const high = f64x2.pmin(v128.load(line, 32), v128.load(line, 48));
    if (!v128.any_true(f64x2.lt(f64x2.pmin(low, high), least))) continue;
    for (let at = line; at < line + 64; at += 8) if (load<f64>(at) < load<f64>(best)) best = at;
    least = v128.load_splat<f64>(best);
  }
  return (best - row) / 8;
}
