/** An estimate with its 90% interval. */
export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

/** Applies a function that only rises or only falls. */
export function mapInterval({ estimate, low, high }: Interval, map: (value: number) => number): Interval {
  const ends = [map(low), map(high)];
  return { estimate: map(estimate), low: Math.min(...ends), high: Math.max(...ends) };
}

/** The share that `part` has of `part + rest`, where the two err independently. */
export function ratioInterval(part: Interval, rest: Interval): Interval {
  const estimate = part.estimate / (part.estimate + rest.estimate);
  const shift = (a: number, b: number): number => (a + b > 0 ? a / (a + b) - estimate : 0);
  return {
    estimate,
    low: Math.max(0, estimate - Math.hypot(shift(part.low, rest.estimate), shift(part.estimate, rest.high))),
    high: Math.min(1, estimate + Math.hypot(shift(part.high, rest.estimate), shift(part.estimate, rest.low))),
  };
}
