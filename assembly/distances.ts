// The distances from one set to all: see src/core/analysis/tree/pool.ts.

/**
 * Adds to each of `count` totals the weighted number of bits that its block shares with the block at `query`.
 * A block is four 64-bit words, and `weights` holds what a bit of each word counts for.
 */
export function addOverlaps(query: usize, weights: usize, blocks: usize, totals: usize, count: usize): void {
  const query0 = load<u64>(query);
  const query1 = load<u64>(query, 8);
  const query2 = load<u64>(query, 16);
  const query3 = load<u64>(query, 24);
  if ((query0 | query1 | query2 | query3) == 0) return;
  const weight0 = load<u32>(weights);
  const weight1 = load<u32>(weights, 4);
  const weight2 = load<u32>(weights, 8);
  const weight3 = load<u32>(weights, 12);
  for (const end = totals + count * 4; totals < end; totals += 4, blocks += 32) {
    const overlap =
      u32(popcnt(query0 & load<u64>(blocks))) * weight0 +
      u32(popcnt(query1 & load<u64>(blocks, 8))) * weight1 +
      u32(popcnt(query2 & load<u64>(blocks, 16))) * weight2 +
      u32(popcnt(query3 & load<u64>(blocks, 24))) * weight3;
    store<u32>(totals, load<u32>(totals) + overlap);
  }
}

/** Numbered as `DISTANCES` in src/core/analysis/kernel/kernel.ts. The last is the Euclidean. */
const enum Distance {
  Jaccard,
  Dice,
  Cosine,
  Manhattan,
}

/**
 * Turns the totals into the distances from the set at `place`, two at a time, and clears them. A set's deviation is
 * its overlap with itself.
 */
export function measure(
  distance: Distance,
  place: usize,
  sizes: usize,
  deviations: usize,
  totals: usize,
  row: usize,
  count: usize,
): void {
  const one = f64x2.splat(1);
  const a = f64x2.splat(load<f64>(sizes + place * 8));
  const deviation = f64x2.splat(load<f64>(deviations + place * 8));
  for (let at: usize = 0; at < count * 8; at += 16, totals += 8) {
    const overlap = f64x2.convert_low_i32x4_s(v128.load_zero<u64>(totals));
    store<u64>(totals, 0);
    const b = v128.load(sizes + at);
    const both = f64x2.add(a, b);
    // The items that are in one set and not the other.
    const differing = f64x2.sub(f64x2.add(deviation, v128.load(deviations + at)), f64x2.add(overlap, overlap));
    let result = differing;
    if (distance == Distance.Jaccard) {
      result = f64x2.div(f64x2.add(differing, differing), f64x2.pmax(f64x2.add(both, differing), one));
    } else if (distance == Distance.Dice) {
      result = f64x2.div(differing, f64x2.pmax(both, one));
    } else if (distance == Distance.Cosine) {
      const norm = f64x2.sqrt(f64x2.mul(a, b));
      const cosine = f64x2.div(f64x2.sub(both, differing), f64x2.pmax(f64x2.add(norm, norm), one));
      result = v128.and(f64x2.sub(one, cosine), f64x2.ge(differing, one));
    } else if (distance != Distance.Manhattan) {
      result = f64x2.sqrt(differing);
    }
    v128.store(row + at, result);
  }
}
