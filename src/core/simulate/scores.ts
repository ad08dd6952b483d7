import { mean, sum } from '../collections';
import type { Corpus } from '../corpus/corpus';
import type { Interval } from '../risk/interval';
import type { TrialStep } from './trial';
import type { Truth } from './truth';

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
