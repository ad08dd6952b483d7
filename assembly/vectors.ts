// The vectors lie end to end from address 0, each `bytes` long, and `rows` holds `count` positions among them.

const LANES_BYTES: usize = 16;

/** Writes the dot product of each row with the vector at `query`. */
export function dots(bytes: usize, rows: usize, count: usize, query: usize, results: usize): void {
  for (const end = rows + count * 4; rows < end; rows += 4, results += 4) {
    const row = load<u32>(rows) * bytes;
    // Two sums, so that each addition need not wait for the one before.
    let even = f32x4.splat(0);
    let odd = f32x4.splat(0);
    let at: usize = 0;
    for (; at + 2 * LANES_BYTES <= bytes; at += 2 * LANES_BYTES) {
      even = f32x4.add(even, f32x4.mul(v128.load(row + at), v128.load(query + at)));
      odd = f32x4.add(odd, f32x4.mul(v128.load(row + at, 16), v128.load(query + at, 16)));
    }
    const lanes = f32x4.add(even, odd);
    let total =
      f32x4.extract_lane(lanes, 0) +
      f32x4.extract_lane(lanes, 1) +
      (f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3));
    for (; at < bytes; at += 4) total += load<f32>(row + at) * load<f32>(query + at);
    store<f32>(results, total);
  }
}

/** Writes the sum of the rows, each times its weight. */
export function combine(bytes: usize, rows: usize, count: usize, weights: usize, result: usize): void {
  memory.fill(result, 0, bytes);
  // Two rows a pass, which writes half as often. An odd last row is paired with itself, at no weight.
  for (const end = rows + count * 4; rows < end; rows += 8, weights += 8) {
    const isPair = rows + 4 < end;
    const first = load<u32>(rows) * bytes;
    const second = isPair ? load<u32>(rows, 4) * bytes : first;
    const firstWeight = load<f32>(weights);
    const secondWeight: f32 = isPair ? load<f32>(weights, 4) : 0;
    const firstLanes = f32x4.splat(firstWeight);
    const secondLanes = f32x4.splat(secondWeight);
    let at: usize = 0;
    for (; at + LANES_BYTES <= bytes; at += LANES_BYTES) {
      const both = f32x4.add(
        f32x4.mul(firstLanes, v128.load(first + at)),
        f32x4.mul(secondLanes, v128.load(second + at)),
      );
      v128.store(result + at, f32x4.add(v128.load(result + at), both));
    }
    for (; at < bytes; at += 4) {
      const both = firstWeight * load<f32>(first + at) + secondWeight * load<f32>(second + at);
      store<f32>(result + at, load<f32>(result + at) + both);
    }
  }
}
