import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import gammaQuantile from '@stdlib/stats-base-dists-gamma-quantile';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, sum } from './collections';
import type { Interval } from './interval';

/** Jeffreys's interval for a share that is known as well as a simple random sample of this size would tell it. */
export function shareInterval(share: number, sampleSize: number): Interval {
  const bound = (level: number): number =>
    betaQuantile(level, share * sampleSize + 0.5, (1 - share) * sampleSize + 0.5);
  return { estimate: share, low: Math.min(share, bound(0.05)), high: Math.max(share, bound(0.95)) };
}

/** The loss that the unreviewed executions are expected to hold, and its variance. */
export interface Moments {
  mean: number;
  variance: number;
}

export const addMoments = (parts: readonly Moments[]): Moments => ({
  mean: sum(parts.map(({ mean }) => mean)),
  variance: sum(parts.map(({ variance }) => variance)),
});

/** By the gamma distribution with these moments: a sum of rare losses is never negative, and has a long upper tail. */
export const lossQuantile = ({ mean, variance }: Moments, share: number): number =>
  mean > 0 && variance > 0 ? gammaQuantile(share, mean ** 2 / variance, mean / variance) : mean;

/** A difference of means, or a share. Each end of its interval is wrong with at most the chance `significance`. */
export interface Effect {
  estimate: number;
  low: number;
  high: number;
  /** Against a difference of 0, two-sided, with Cohen's d. Values that do not vary have none. */
  tTest?: { t: number; df: number; p: number; cohensD: number };
}

/** A spread below this share of the values' size is rounding: 0.3 - 0.2 is not quite 0.2 - 0.1. */
const ROUNDING = 1e-12;

function varianceOf(values: readonly number[]): number {
  const centre = mean(values);
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
  return Math.sqrt(variance) > ROUNDING * Math.abs(centre) ? variance : 0;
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
  const deviation = Math.sqrt(varianceOf(differences));
  const { length } = differences;
  return effectOf(mean(differences), { error: deviation / Math.sqrt(length), df: length - 1, deviation }, significance);
}

/** Welch's t-test of mean(a) - mean(b), with two values or more in each. Cohen's d pools the two variances. */
export function unpairedEffect(a: readonly number[], b: readonly number[], significance: number): Effect {
  const [varianceA, varianceB] = [varianceOf(a), varianceOf(b)];
  const [partA, partB] = [varianceA / a.length, varianceB / b.length];
  const share = partA / (partA + partB);
  const df = 1 / (share ** 2 / (a.length - 1) + (1 - share) ** 2 / (b.length - 1));
  const deviation = Math.sqrt(((a.length - 1) * varianceA + (b.length - 1) * varianceB) / (a.length + b.length - 2));
  return effectOf(mean(a) - mean(b), { error: Math.sqrt(partA + partB), df, deviation }, significance);
}

/** With Clopper and Pearson's exact interval. */
export const shareEffect = (hits: number, count: number, significance: number): Effect => ({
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
