// These libraries are heavy: pages and the extension's activation may import only this file's types.
import gammaln from '@stdlib/math-base-special-gammaln';
import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import gammaQuantile from '@stdlib/stats-base-dists-gamma-quantile';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { sum } from './collections';

/** The chance that each end of an interval leaves out. */
export const TAIL = 0.05;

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

export const mean = (values: readonly number[]): number => sum(values) / values.length;

/** The value below which `share` of the values lie. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

/** Jeffreys's interval for a share that is known as well as a simple random sample of this size would tell it. */
export function shareInterval(share: number, sampleSize: number): Interval {
  const bound = (level: number): number =>
    betaQuantile(level, share * sampleSize + 0.5, (1 - share) * sampleSize + 0.5);
  return { estimate: share, low: Math.min(share, bound(TAIL)), high: Math.max(share, bound(1 - TAIL)) };
}

/** Of an uncertain amount, such as the loss that the unreviewed executions hold. */
export interface Moments {
  mean: number;
  variance: number;
}

/** The variance is that of the values themselves, with no correction for their being a sample. */
export function momentsOf(values: readonly number[]): Moments {
  const centre = mean(values);
  return { mean: centre, variance: mean(values.map((value) => (value - centre) ** 2)) };
}

/** Of a sum of independent parts. */
export const addMoments = (parts: readonly Moments[]): Moments => ({
  mean: sum(parts.map(({ mean }) => mean)),
  variance: sum(parts.map(({ variance }) => variance)),
});

/** By the gamma distribution with these moments: a sum of rare losses is never negative, and has a long upper tail. */
export const lossQuantile = ({ mean, variance }: Moments, share: number): number =>
  mean > 0 && variance > 0 ? gammaQuantile(share, mean ** 2 / variance, mean / variance) : mean;

/** ln Γ(offset + count) - ln Γ(offset). Counts come in halves, and the same few are asked for again and again. */
function logRisingFactorial(offset: number): (count: number) => number {
  const table: number[] = [];
  return (count) => {
    while (table.length <= 2 * count) table.push(gammaln(offset + table.length / 2) - gammaln(offset));
    return table[2 * count];
  };
}

/** The log chance of a sequence of failures and passes, at a rate with a beta prior: B(a + f, b + p) / B(a, b). */
export function betaBinomial(prior: {
  failures: number;
  passes: number;
}): (failures: number, passes: number) => number {
  const offsets = [prior.failures, prior.passes, prior.failures + prior.passes];
  const [ofFailures, ofPasses, ofBoth] = offsets.map(logRisingFactorial);
  return (failures, passes) => ofFailures(failures) + ofPasses(passes) - ofBoth(failures + passes);
}

/** A difference of means, or a share. Each end of its interval is wrong with at most the chance `significance`. */
export interface Effect extends Interval {
  /** Against a difference of 0, two-sided, with Cohen's d. Values that do not vary have none. */
  tTest?: { t: number; df: number; p: number; cohensD: number };
}

/** A spread below this share of the values' size is rounding: 0.3 - 0.2 is not quite 0.2 - 0.1. */
const ROUNDING = 1e-12;

function sampleVariance(values: readonly number[]): number {
  const moments = momentsOf(values);
  const variance = (moments.variance * values.length) / (values.length - 1);
  return Math.sqrt(variance) > ROUNDING * Math.abs(moments.mean) ? variance : 0;
}

function effectOf(estimate: number, spread: { error: number; df: number; deviation: number }, level: number): Effect {
  const { error, df, deviation } = spread;
  if (error === 0) return { estimate, low: estimate, high: estimate };
  const margin = tQuantile(1 - level, df) * error;
  const t = estimate / error;
  const tTest = { t, df, p: 2 * tCdf(-Math.abs(t), df), cohensD: estimate / deviation };
  return { estimate, low: estimate - margin, high: estimate + margin, tTest };
}

/** The paired t-test, of two differences or more. */
export function pairedEffect(differences: readonly number[], significance: number): Effect {
  const deviation = Math.sqrt(sampleVariance(differences));
  const { length } = differences;
  return effectOf(mean(differences), { error: deviation / Math.sqrt(length), df: length - 1, deviation }, significance);
}

/** Welch's t-test of mean(a) - mean(b), with two values or more in each. Cohen's d pools the two variances. */
export function unpairedEffect(a: readonly number[], b: readonly number[], significance: number): Effect {
  const [varianceA, varianceB] = [sampleVariance(a), sampleVariance(b)];
  const [partA, partB] = [varianceA / a.length, varianceB / b.length];
  const share = partA / (partA + partB);
  const df = 1 / (share ** 2 / (a.length - 1) + (1 - share) ** 2 / (b.length - 1));
  const deviation = Math.sqrt(((a.length - 1) * varianceA + (b.length - 1) * varianceB) / (a.length + b.length - 2));
  return effectOf(mean(a) - mean(b), { error: Math.sqrt(partA + partB), df, deviation }, significance);
}

/** A share with Clopper and Pearson's interval. Each end is wrong with at most the chance `significance`. */
export const exactShare = (hits: number, count: number, significance = TAIL): Interval => ({
  estimate: hits / count,
  low: hits === 0 ? 0 : betaQuantile(significance, hits, count - hits + 1),
  high: hits === count ? 1 : betaQuantile(1 - significance, hits + 1, count - hits),
});

/**
 * Widens the interval of a difference of two shares to Newcombe's, made from their exact intervals. Values of 0 and 1
 * often do not vary at all in a small set, and the t-test's interval is then a point.
 */
export function widenedForShares(effect: Effect, plus: Effect, minus: Effect): Effect {
  const below = Math.hypot(plus.estimate - plus.low, minus.high - minus.estimate);
  const above = Math.hypot(plus.high - plus.estimate, minus.estimate - minus.low);
  const low = Math.max(-1, Math.min(effect.low, effect.estimate - below));
  return { ...effect, low, high: Math.min(1, Math.max(effect.high, effect.estimate + above)) };
}
