import { sum } from '../../base/collections';
import type { Budget } from '../../base/command-line';
import { formatDuration, formatShare, plural } from '../../base/format';
import { quantile } from '../../base/statistics';
import type { ReviewedCorpus } from '../log/reviewed-corpus';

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

/** What a run has spent, in each unit that a budget can have. */
export interface Spending {
  share: number;
  count: number;
  ms: number;
}

export const NO_BUDGET: Budget = { unit: 'share', limit: Infinity };

/** Time is counted only given a pace, which tells work from breaks. */
export function spendingOf({ corpus, state }: ReviewedCorpus, run: string, pace?: Pace): Spending {
  let [cost, count, ms] = [0, 0, 0];
  for (const { index, entry } of state.answersOfRun(run)) {
    ms += pace?.workedMs({ ms: entry.ms ?? 0, cost: corpus.costs[index] }) ?? 0;
    if (entry.verdict === 'skip') continue;
    count++;
    cost += corpus.costs[index];
  }
  return { share: cost / (corpus.totalCost || 1), count, ms };
}

export function describeBudget({ unit, limit }: Budget, spending: Spending, pace: Pace, totalCost: number): BudgetView {
  if (limit === Infinity) {
    return {
      spentShare: spending.share,
      spent: `${formatShare(spending.share)} of the review cost`,
      left: 'no budget set',
    };
  }
  const spent = spending[unit];
  const left = Math.max(0, limit - spent);
  const words = {
    share: [
      `${formatShare(spent)} of ${formatShare(limit)} of the review cost`,
      `${formatShare(left)} left, about ${formatDuration((left * totalCost) / pace.costPerMs)}`,
    ],
    count: [`${spent} of ${plural(limit, 'review')}`, `${left} left, about ${formatDuration(left * pace.msPerReview)}`],
    ms: [
      `${formatDuration(spent)} of ${formatDuration(limit)}`,
      `${formatDuration(left)} left, about ${plural(left / pace.msPerReview, 'review')}`,
    ],
  }[unit];
  return { spentShare: Math.min(1, spent / limit), spent: words[0], left: left > 0 ? words[1] : 'none left' };
}

export interface BudgetView {
  /** From 0 to 1. Without a budget, the share of the whole review cost. */
  spentShare: number;
  /** In words: "4.2% of 10% of the review cost". */
  spent: string;
  /** In words: "5.8% left, about 12 min". */
  left: string;
}
