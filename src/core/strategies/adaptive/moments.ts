import gammaQuantile from '@stdlib/stats-base-dists-gamma-quantile';
import { sum } from '../../collections';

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
