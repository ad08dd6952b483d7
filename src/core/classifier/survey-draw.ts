import { memoize } from '../collections';
import type { Random } from '../random';
import type { FailureModel } from './failure-model';

/** Drawn without regard to the model, so that no prediction's weight in the estimate can be huge. */
const UNIFORM_SHARE = 0.15;

const allocationOf = memoize((_: FailureModel): { chances?: Float64Array; shares?: Float64Array } => ({}));

/** Neyman's allocation: in proportion to the deviation of the verdict, over the root of its cost. */
function neymanShares(model: FailureModel): Float64Array {
  const { chances, corpus } = model;
  const known = allocationOf(model);
  if (known.chances === chances) return known.shares!;
  const { size, weights, costs } = corpus;
  const shares = new Float64Array(size);
  for (let i = 0; i < size; i++)
    shares[i] = weights[i] * Math.sqrt(Math.max(chances[i] * (1 - chances[i]), Number.EPSILON) / costs[i]);
  Object.assign(known, { chances, shares });
  return shares;
}

/** One of the open predictions, and the probability that it had. */
export function drawForSurvey(
  model: FailureModel,
  open: Uint8Array,
  random: Random,
): { index: number; probability: number } {
  const { size, weights } = model.corpus;
  const shares = neymanShares(model);
  let totalShare = 0;
  let totalWeight = 0;
  for (let i = 0; i < size; i++) {
    totalShare += open[i] * shares[i];
    totalWeight += open[i] * weights[i];
  }
  const perShare = (1 - UNIFORM_SHARE) / totalShare;
  const perWeight = UNIFORM_SHARE / totalWeight;
  // As `drawWeighted` would, without an array of the probabilities: an export draws thousands of times.
  let index = -1;
  for (let i = 0, rest = random(); i < size && rest >= 0; i++) {
    if (!open[i]) continue;
    index = i;
    rest -= perShare * shares[i] + perWeight * weights[i];
  }
  return { index, probability: Math.min(1, perShare * shares[index] + perWeight * weights[index]) };
}
