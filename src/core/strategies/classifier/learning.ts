import { vectorAt } from '../../analysis/embedding/vectors';
import { maxBy, memoize, range } from '../../base/collections';
import { formatChance } from '../../base/format';
import type { Random } from '../../base/random';
import type { Corpus } from '../../corpus/corpus';
import type { Choice } from '../common/strategy';
import type { ClassifierEstimator } from './estimator';
import { evidenceOf, RIVALS } from './evidence';
import type { FailureModel } from './failure-model';
import { classifierKind } from './kind';
import { predictionsOf } from './predictions';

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

/** When even the best pick is less likely than this to fail, every other review goes to the estimate. */
const WORTH_HUNTING = 0.15;
/** The model is sure of a prediction when it gives the other labels no more than this. */
const SURE_DOUBT = 0.1;

/** The prediction with the most expected loss for its cost, among those whose `admitted` is 1. */
function likeliestFailure({ corpus, model, losses }: ClassifierEstimator, admitted: Uint8Array): number {
  const { localChances } = model;
  const { size, costs } = corpus;
  let best = -1;
  let bestScore = -1;
  for (let index = 0; index < size; index++) {
    if (!admitted[index]) continue;
    const score = (localChances[index] * losses.at(index)) / costs[index];
    if (score <= bestScore) continue;
    best = index;
    bestScore = score;
  }
  return best;
}

/** The model's doubts, at 1 where it gives no probabilities, and the predictions from the surest on. */
const surenessOf = memoize((corpus: Corpus): { doubts: Float64Array; order: Uint32Array } => {
  const doubts = predictionsOf(corpus).doubts.map((doubt) => (Number.isNaN(doubt) ? 1 : doubt));
  return { doubts, order: Uint32Array.from(range(corpus.size).sort((a, b) => doubts[a] - doubts[b])) };
});

/** The open predictions that the model is sure of. A timid model is never that sure, so its surer half stands in. */
function surePredictions(corpus: Corpus, open: Uint8Array): Uint8Array {
  const { doubts, order } = surenessOf(corpus);
  let limit = SURE_DOUBT;
  if (doubts[order.find((index) => open[index] > 0)!] > limit) {
    let before = 0;
    for (let index = 0; index < open.length; index++) before += open[index] / 2;
    limit = doubts[order.find((index) => (before -= open[index]) < 0)!];
  }
  const sure = open.slice();
  for (let index = 0; index < sure.length; index++) sure[index] &= +(doubts[index] <= limit);
  return sure;
}

/** The review's form lists the labels by the model's probabilities, so a different favourite is told apart from its first. */
function suggestion(corpus: Corpus, index: number): string {
  const rival = predictionsOf(corpus).labels[evidenceOf(corpus).rivals[index * RIVALS]];
  const { label, probabilities = {} } = corpus.executions[index].prediction!;
  const others = new Map(Object.entries(probabilities).filter(([other]) => other !== label));
  const [second, chance = 0] = maxBy([...others], ([, probability]) => probability) ?? [];
  const differs = chance > (others.get(rival) ?? 0);
  return `the evidence points to "${rival}"${differs ? `, though the model’s second choice is "${second}"` : ''}`;
}

function suspicion({ corpus, model }: ClassifierEstimator, index: number): string {
  const { leanings, sources } = evidenceOf(corpus);
  const chance = `an estimated ${Math.min(99, Math.max(1, Math.round(100 * model.localChances[index])))}% chance of being wrong`;
  const leaning = vectorAt(leanings, index);
  const strongest = maxBy(range(sources.length), (source) => leaning[source])!;
  return leaning[strongest] > 0
    ? `${chance}: ${sources[strongest]} speak against it, and ${suggestion(corpus, index)}`
    : chance;
}

function survey({ model }: ClassifierEstimator, open: Uint8Array, random: Random): Choice {
  const why = 'It was drawn at random to estimate the accuracy, with doubtful predictions more likely to be drawn.';
  return { ...drawForSurvey(model, open, random), move: 'survey', why };
}

const learn = classifierKind({
  description: 'The predictions most likely to be wrong, learning from each verdict.',
  create: (estimator) => ({
    next(open, random) {
      const { localChances, verdicts } = estimator.model;
      const index = likeliestFailure(estimator, open);
      if (localChances[index] < WORTH_HUNTING && verdicts.at(-1)?.selection.move === 'hunt')
        return survey(estimator, open, random);
      return { index, move: 'hunt', why: `It has ${suspicion(estimator, index)}.` };
    },
  }),
});

const surprise = classifierKind({
  description: 'Failures that the model is sure about.',
  needs: ['probabilities', 'features'],
  create: (estimator) => ({
    next(open) {
      const { doubts } = predictionsOf(estimator.corpus);
      const index = likeliestFailure(estimator, surePredictions(estimator.corpus, open));
      const opening = estimator.corpus.executions[index].prediction!.probabilities
        ? `The model is ${formatChance(1 - doubts[index])} sure of it, and it`
        : 'It';
      return { index, move: 'hunt', why: `${opening} has ${suspicion(estimator, index)}.` };
    },
  }),
});

const estimate = classifierKind({
  description: 'A weighted random sample, for the accuracy overall and per class.',
  create: (estimator) => ({ next: (open, random) => survey(estimator, open, random) }),
});

export const learningStrategies = { learn, surprise, estimate };
