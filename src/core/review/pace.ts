import { quantile, sum } from '../collections';
import type { ReviewedCorpus } from './reviewed-corpus';

interface TimedReview {
  ms: number;
  cost: number;
}

const RECENT_REVIEWS = 200;
/** Assumed until the reviewer's own times outweigh it. */
const ASSUMED_MS = 15_000;
const SHORTEST_BREAK_MS = 120_000;
const BREAK_FACTOR = 10;

/** How fast one reviewer works, learnt from their latest review times. */
export class Pace {
  readonly msPerReview: number;
  readonly costPerMs: number;
  private readonly usual: TimedReview;

  constructor(reviews: readonly TimedReview[], assumedCost: number) {
    const recent = [{ ms: ASSUMED_MS, cost: assumedCost }, ...reviews.slice(-RECENT_REVIEWS)];
    // The lower median, so that a break in the very first review is not taken for the usual time.
    const median = (values: number[]): number => quantile(values, 0.499);
    this.usual = { ms: median(recent.map(({ ms }) => ms)), cost: median(recent.map(({ cost }) => cost)) };
    const worked = recent.filter((review) => !this.holdsBreak(review));
    const ms = sum(worked.map((review) => review.ms));
    this.msPerReview = ms / worked.length;
    this.costPerMs = sum(worked.map((review) => review.cost)) / ms;
  }

  /** The time that a review took, less any break. */
  workedMs(review: TimedReview): number {
    return this.holdsBreak(review) ? this.expectedMs(review) : review.ms;
  }

  private expectedMs({ cost }: TimedReview): number {
    // People skim long outputs, so time grows more slowly than size.
    return this.usual.ms * Math.sqrt(Math.max(1, cost / this.usual.cost));
  }

  private holdsBreak(review: TimedReview): boolean {
    return review.ms > Math.max(SHORTEST_BREAK_MS, BREAK_FACTOR * this.expectedMs(review));
  }
}

/** The pace of whoever is reviewing. */
export function paceOf({ corpus, state, log }: ReviewedCorpus): Pace {
  const timed: TimedReview[] = [];
  for (let at = state.answers.length - 1; at >= 0 && timed.length < RECENT_REVIEWS; at--) {
    const { reviewer, verdict, ms, id } = state.answers[at];
    if (reviewer !== log.reviewer || verdict === 'skip' || ms === undefined) continue;
    const index = corpus.indexOf.get(id);
    if (index !== undefined) timed.push({ ms, cost: corpus.costs[index] });
  }
  return new Pace(timed.reverse(), corpus.totalCost / corpus.size || 1);
}
