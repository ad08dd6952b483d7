import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import type { Interval } from '../risk/interval';

/** Jeffreys's interval for a share that is known as well as a simple random sample of this size would tell it. */
export function shareInterval(share: number, sampleSize: number): Interval {
  const bound = (level: number): number =>
    betaQuantile(level, share * sampleSize + 0.5, (1 - share) * sampleSize + 0.5);
  return { estimate: share, low: Math.min(share, bound(0.05)), high: Math.max(share, bound(0.95)) };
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
