import parseDuration from 'parse-duration';
import { InputError } from '../errors';
import { formatDuration, formatShare, plural } from '../format';
import type { BudgetView } from '../views/review';
import type { Pace } from './pace';
import type { ReviewedCorpus } from './reviewed-corpus';

/** What a run has spent, in each unit that a budget can have. */
export interface Spending {
  share: number;
  count: number;
  ms: number;
}

export interface Budget {
  unit: keyof Spending;
  limit: number;
}

export const NO_BUDGET: Budget = { unit: 'share', limit: Infinity };

export function parseBudget(text: string): Budget {
  const budget = readBudget(text.trim().toLowerCase());
  if (budget && budget.limit > 0) return budget;
  throw new InputError(
    `"${text}" is not a budget. Give a share of the review cost (10%), a time (30m) or a count (100)`,
  );
}

function readBudget(text: string): Budget | undefined {
  if (/^\d+$/.test(text)) return { unit: 'count', limit: Number(text) };
  const percent = Number(/^([\d.]+)\s*%$/.exec(text)?.[1]);
  if (percent <= 100) return { unit: 'share', limit: percent / 100 };
  if (/^(?:\d+(?:\.\d+)?\s*(?:h|hours?|m|mins?|minutes?|s|secs?|seconds?|ms)\s*)+$/.test(text)) {
    return { unit: 'ms', limit: parseDuration(text) ?? 0 };
  }
  return undefined;
}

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
