import { sum } from '../../collections';
import type { Interval } from '../../risk/interval';
import type { Evidence, Sighting } from './evidence';
import type { Forecast } from './forecast';
import { lossQuantile, type Moments } from './moments';

/** The risk of some observed failures and a forecast of more, where `likeliest` is the best single guess at the latter. */
export function riskOf(evidence: Evidence, observed: readonly Sighting[], more: Moments, likeliest: number): Interval {
  const { corpus, settings, failures, unobservedWeight } = evidence;
  const worstLoss = failures.reduce((worst, { loss }) => Math.max(worst, loss), settings.severities.at(-1)!.loss);
  const lossOf = (some: readonly Sighting[]): number =>
    sum(some.map(({ index, loss }) => corpus.weights[index] * loss));
  const confirmed = lossOf(observed);
  // An unsure failure may be none at all.
  const sure = observed.filter(({ unsure }) => !unsure);
  // One failure may be the only one of its kind, which a smooth distribution never allows.
  const least = sure.length > 1 ? Math.min(likeliest, lossQuantile(more, 0.05)) : 0;
  const perExecution = (loss: number, known = confirmed): number =>
    (known + Math.min(loss, worstLoss * unobservedWeight)) / (corpus.totalWeight || 1);
  return {
    estimate: perExecution(likeliest),
    low: perExecution(least, lossOf(sure)),
    high: perExecution(Math.max(likeliest, lossQuantile(more, 0.95))),
  };
}

/** The median is the guess with the least expected error. */
export const corpusRisk = (evidence: Evidence, { total }: Forecast): Interval =>
  riskOf(
    evidence,
    evidence.sightings.filter(({ failed }) => failed),
    total,
    lossQuantile(total, 0.5),
  );
