import type { ReviewedCorpus, StrategyUse } from '../review/reviewed-corpus';
import { defaultSeverity } from '../review/severity';
import type { Verdict } from '../review/verdict';
import type { Interval } from '../risk/interval';
import type { Estimator, Observation } from '../strategies/strategy';

/** No reviewer's symptom is empty. */
const UNREAD_SYMPTOMS = [''];

/** The verdicts on outputs that passed, then changed, and have not been read since. */
export const changedPasses = ({ state }: ReviewedCorpus): Verdict[] => state.awaiting().filter(({ failed }) => !failed);

/**
 * The top of the interval from these observations, should every changed pass now fail. A new defect takes away just
 * the verdicts that would show it, so those that are left are no fair sample.
 */
export function worstCase(reviewed: ReviewedCorpus, use: StrategyUse, observations: readonly Observation[]): number {
  const estimator = reviewed.createStrategy(use);
  const { loss } = defaultSeverity(reviewed.settings);
  for (const observation of observations) estimator.observe(observation);
  for (const verdict of changedPasses(reviewed))
    estimator.observe({ ...verdict, failed: true, symptoms: UNREAD_SYMPTOMS, loss, label: undefined });
  return estimator.risk().high;
}

/** Several views ask between two verdicts, and each answer replays them all. */
const lastWorstCase = new WeakMap<Estimator, { answers: number; high: number }>();

/** The strategy's estimate, with an interval that allows for the changed passes until they are read. */
export function riskOf(reviewed: ReviewedCorpus, use = reviewed.lastStrategy()): Interval {
  const estimator = reviewed.model(use);
  const risk = estimator.risk();
  if (changedPasses(reviewed).length === 0) return risk;
  const { answers, observations } = reviewed.state;
  let worst = lastWorstCase.get(estimator);
  if (worst?.answers !== answers.length)
    lastWorstCase.set(estimator, (worst = { answers: answers.length, high: worstCase(reviewed, use, observations) }));
  return { ...risk, high: Math.max(risk.high, worst.high) };
}
