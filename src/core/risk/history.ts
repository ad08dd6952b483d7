import type { ReviewedCorpus } from '../review/reviewed-corpus';
import type { HistoryPoint } from '../views/dashboard';
import { assess } from './assessment';

const MOST_POINTS = 32;

/** The estimate against the cost spent, found by replaying the verdicts that stand. */
export function estimateHistory(reviewed: ReviewedCorpus, use = reviewed.lastStrategy()): HistoryPoint[] {
  const { corpus } = reviewed;
  const { observations } = reviewed.state;
  const estimator = reviewed.createStrategy(use, []);
  // A power of two, so that points stay in place as the review grows.
  const stride = 2 ** Math.ceil(Math.log2(Math.max(1, observations.length / MOST_POINTS)));
  const points: HistoryPoint[] = [];
  let reviews = 0;
  let cost = 0;
  for (const verdict of observations) {
    estimator.observe(verdict);
    cost += corpus.costs[verdict.index];
    if (++reviews % stride === 0 || reviews === observations.length) {
      points.push({ reviews, costShare: cost / corpus.totalCost, risk: estimator.risk() });
    }
  }
  // Matches and changed outputs have no place in the order of the verdicts, so they count from the last point.
  if (points.length > 0) points.at(-1)!.risk = assess(reviewed, use).risk;
  return points;
}
