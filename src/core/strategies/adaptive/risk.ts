import type { Interval } from '../../risk/interval';
import type { Evidence } from './evidence';
import type { Forecast } from './forecast';
import { lossQuantile, type Moments } from './moments';

/** The risk of some confirmed loss and a forecast of more, where `likeliest` is the best single guess at the latter. */
export function riskOf(evidence: Evidence, confirmed: number, more: Moments, likeliest: number): Interval {
  const { corpus, settings, failures, unobservedWeight } = evidence;
  const worstLoss = failures.reduce((worst, { loss }) => Math.max(worst, loss), settings.severities.at(-1)!.loss);
  const perExecution = (loss: number): number =>
    (confirmed + Math.min(loss, worstLoss * unobservedWeight)) / (corpus.totalWeight || 1);
  return {
    estimate: perExecution(likeliest),
    low: perExecution(confirmed > 0 ? Math.min(likeliest, lossQuantile(more, 0.05)) : 0),
    high: perExecution(Math.max(likeliest, lossQuantile(more, 0.95))),
  };
}

/** The median is the guess with the least expected error. */
export const corpusRisk = (evidence: Evidence, { total }: Forecast): Interval =>
  riskOf(evidence, evidence.confirmedLoss, total, lossQuantile(total, 0.5));
