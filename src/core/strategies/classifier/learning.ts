import { maxBy, memoize, range } from '../../collections';
import type { ClassifierEstimator } from '../../classifier/estimator';
import { evidenceOf, RIVALS } from '../../classifier/evidence';
import { formatChance } from '../../classifier/format-chance';
import { predictionsOf } from '../../classifier/predictions';
import { drawForSurvey } from '../../classifier/survey-draw';
import type { Corpus } from '../../corpus/corpus';
import { vectorAt } from '../../embedding/vectors';
import type { Random } from '../../random';
import type { Choice } from '../strategy';
import { classifierKind } from './kind';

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
      const { localChances, observations } = estimator.model;
      const index = likeliestFailure(estimator, open);
      if (localChances[index] < WORTH_HUNTING && observations.at(-1)?.selection.move === 'hunt')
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
