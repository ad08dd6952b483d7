import { sum } from '../base/collections';
import { seededRandom } from '../base/random';
import { mean, type Interval } from '../base/statistics';
import type { Corpus } from '../corpus/corpus';
import type { Strategy } from '../strategies/common/strategy';
import type { Reviewer, Truth } from './truth';

export interface TrialStep {
  index: number;
  /** The symptoms that the reviewer named. */
  symptoms: readonly string[];
  /** The share of the total cost spent, with this review. */
  spent: number;
}

/** A review that a program answers. It makes the choices that a real review with this seed would make. */
export class Trial {
  readonly steps: TrialStep[] = [];
  private readonly open: Uint8Array;
  private cost = 0;

  constructor(
    private readonly corpus: Corpus,
    readonly strategy: Strategy,
    private readonly setup: { name: string; seed: number; reviewer: Reviewer },
  ) {
    this.open = new Uint8Array(corpus.size).fill(1);
  }

  /** Reviews until the next execution would take the cost spent past this share. */
  runTo(share: number): void {
    const { corpus, strategy, steps, open } = this;
    const { name, seed, reviewer } = this.setup;
    while (steps.length < corpus.size) {
      const { index, move, probability } = strategy.next(open, seededRandom(seed, steps.length));
      const spent = (this.cost + corpus.costs[index]) / corpus.totalCost;
      if (spent > share) return;
      const outcome = reviewer(index);
      strategy.addVerdict({ ...outcome, selection: { strategy: name, move, probability } });
      open[index] = 0;
      this.cost += corpus.costs[index];
      steps.push({ index, symptoms: outcome.symptoms, spent });
    }
  }
}

/** The shares of the total cost at which the estimate is scored. The last is the budget for `riskLeft`. */
export const SCORED_AT = [0.02, 0.05, 0.1];
export const SCORED_BUDGET = SCORED_AT.at(-1)!;

/** Those that are relative to the true risk are null where it is 0. */
export interface Scores {
  /** The share of the true risk whose symptoms have not all been seen, averaged over the budget. */
  riskLeft: number | null;
  /** The estimate's relative error. */
  error: number | null;
  /** How often the interval holds the true risk. */
  covered: number;
  /** The interval's width over the true risk. */
  width: number | null;
}

export interface Scored {
  steps: readonly TrialStep[];
  /** At each of `SCORED_AT`. */
  risks: readonly Interval[];
}

function hiddenRisk(
  { weights, totalWeight }: Corpus,
  { outcomes, failures }: Truth,
  steps: readonly TrialStep[],
): number {
  const firstSeen = new Map<string, number>();
  for (const { index, symptoms, spent } of steps) {
    for (const name of symptoms) if (outcomes[index].failed && !firstSeen.has(name)) firstSeen.set(name, spent);
  }
  const hiddenFor = (symptoms: readonly string[]): number =>
    Math.min(1, Math.max(...symptoms.map((name) => firstSeen.get(name) ?? Infinity)) / SCORED_BUDGET);
  return sum(failures.map(({ index, loss, symptoms }) => weights[index] * loss * hiddenFor(symptoms))) / totalWeight;
}

/** Means over trials. */
export function scoresOf(corpus: Corpus, truth: Truth, trials: readonly Scored[]): Scores {
  const risks = trials.flatMap((trial) => trial.risks);
  const relative = (values: number[]): number | null => (truth.risk > 0 ? mean(values) / truth.risk : null);
  return {
    riskLeft: relative(trials.map(({ steps }) => hiddenRisk(corpus, truth, steps))),
    error: relative(risks.map(({ estimate }) => Math.abs(estimate - truth.risk))),
    covered: mean(risks.map(({ low, high }) => Number(low <= truth.risk && truth.risk <= high))),
    width: relative(risks.map(({ low, high }) => high - low)),
  };
}
