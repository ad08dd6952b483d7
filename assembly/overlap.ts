// AssemblyScript, for the one instruction that JavaScript lacks: a 64-bit population count.
// After a change, run `node scripts/build-kernel.js`.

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
