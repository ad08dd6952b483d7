import { sum } from '../../base/collections';
import { drawWeighted, type Random } from '../../base/random';
import { mean, momentsOf, type Moments } from '../../base/statistics';
import { defaultSeverity } from '../../settings/settings';
import { TUNING } from '../../settings/tuning';
import type { Evidence } from './evidence';

const { leastSuspected, mostLowering } = TUNING.survey;

/** Neyman's allocation: a chance in proportion to the spread of the loss, over the root of the cost. */
export function drawSurvey(
  { corpus, settings }: Evidence,
  squaredLoss: Float64Array,
  open: Uint8Array,
  random: Random,
): { index: number; probability: number } {
  const floor = leastSuspected * defaultSeverity(settings).loss ** 2;
  const weights = new Float64Array(open.length);
  let total = 0;
  for (let index = 0; index < open.length; index++) {
    if (!open[index]) continue;
    total += weights[index] = corpus.weights[index] * Math.sqrt((floor + squaredLoss[index]) / corpus.costs[index]);
  }
  const index = drawWeighted(random, weights);
  return { index, probability: weights[index] / total };
}

/**
 * Pulls the model's forecast towards the survey's, each by its precision. A draw's loss over its probability, plus
 * the loss confirmed before it, is an unbiased estimate of the total whatever the model believes (Des Raj's).
 */
export function correctBySurvey({ corpus, verdicts, failures, confirmedLoss }: Evidence, model: Moments): Moments {
  const totals: number[] = [];
  const standsFor: number[] = [];
  let confirmed = 0;
  for (const { index, loss, drawChance } of verdicts) {
    const weight = corpus.weights[index];
    if (drawChance > 0) {
      totals.push(confirmed + (weight * loss) / drawChance);
      standsFor.push(weight / drawChance);
    }
    confirmed += weight * loss;
  }
  const failureLoss = sum(failures.map(({ loss }) => loss));
  if (totals.length === 0 || failureLoss === 0 || model.variance === 0) return model;

  const expected = confirmedLoss + model.mean;
  const surveyed = momentsOf(totals);
  // Draws that all passed have no spread. So one draw's variance is at least what rare losses would give it:
  // (Σ loss² / Σ loss) × the expected total × the executions that a draw stands for.
  const anticipated = (sum(failures.map(({ loss }) => loss ** 2)) / failureLoss) * expected * mean(standsFor);
  const variance = Math.max(anticipated, surveyed.variance) / totals.length;
  const shift = Math.max(
    -mostLowering * model.mean,
    ((surveyed.mean - expected) * model.variance) / (model.variance + variance),
  );
  // The model has seen the same verdicts, so the survey cannot also narrow it.
  return { mean: model.mean + shift, variance: model.variance + shift ** 2 };
}
