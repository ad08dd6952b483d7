import { sumTerms, transposeRows } from '../../analysis/embedding/bank';
import { NEIGHBOURS, neighboursOf, wordNeighboursOf, type NeighbourLists } from '../../analysis/embedding/neighbours';
import { termsOf } from '../../analysis/embedding/terms';
import { spreadSample, vectorAt, zeroVectors, type Vectors } from '../../analysis/embedding/vectors';
import { range } from '../../base/collections';
import { quantile } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import { predictionsOf, trainingTexts } from './predictions';

const MOST_TRAINING_ITEMS = 10_000;
const MOST_LABELS = 100;
const STEPS = 6;

function columnDots({ values, dimensions }: Vectors, other: Vectors): Float64Array {
  const dots = new Float64Array(dimensions);
  for (let at = 0; at < values.length; at++) dots[at % dimensions] += values[at] * other.values[at];
  return dots;
}

/**
 * Each execution's score for each label, by a ridge regression on the training items' words. It is a cheap second
 * classifier, which seldom makes the same mistakes as the one under review.
 */
function secondModelScores(corpus: Corpus): Vectors | undefined {
  const { labels, labelAt } = predictionsOf(corpus);
  const texts = trainingTexts(corpus);
  if (texts.length === 0 || labels.length > MOST_LABELS) return undefined;
  const items = spreadSample(texts.length, MOST_TRAINING_ITEMS).map((at) => texts[at]);
  const { rows } = termsOf(corpus);
  const columns = transposeRows(rows, items);
  const termWeights = (dual: Vectors): Vectors => sumTerms(columns, range(rows.universe), dual);

  // Conjugate gradients on (A Aᵀ + I) dual = targets, for all labels at once.
  const [dual, residual, direction] = range(3).map(() => zeroVectors(items.length, labels.length));
  items.forEach((item, row) => (residual.values[row * labels.length + labelAt[item]] = 1));
  direction.values.set(residual.values);
  let squares = columnDots(residual, residual);
  for (let step = 0; step < STEPS; step++) {
    const image = sumTerms(rows, items, termWeights(direction));
    for (let at = 0; at < image.values.length; at++) image.values[at] += direction.values[at];
    const lengths = columnDots(direction, image).map((curvature, label) => squares[label] / curvature || 0);
    for (let at = 0; at < image.values.length; at++) {
      dual.values[at] += lengths[at % labels.length] * direction.values[at];
      residual.values[at] -= lengths[at % labels.length] * image.values[at];
    }
    const next = columnDots(residual, residual);
    const kept = next.map((square, label) => square / squares[label] || 0);
    for (let at = 0; at < image.values.length; at++) {
      direction.values[at] = residual.values[at] + kept[at % labels.length] * direction.values[at];
    }
    squares = next;
  }
  return sumTerms(rows, range(corpus.size), termWeights(dual));
}

/** One source's view of which label an execution should have. */
interface Opinion {
  /** What a unit of its score is worth in log odds, until verdicts say otherwise. */
  weight: number;
  /** Names it in "... suggests another label". */
  source: string;
  /** Writes a score for each label into an array of zeros. Only their differences matter. */
  score(index: number, scores: Float64Array): void;
}

/** A label with no vote is taken to have this share, so that no one source can rule it out. */
const SPARE_VOTE = 0.1;

function medianMargin({ executions }: Corpus): number | undefined {
  const margins = executions.flatMap(({ prediction }) => {
    let [first, second] = [0, 0];
    for (const probability of Object.values(prediction!.probabilities ?? {})) {
      second = Math.max(second, Math.min(first, probability));
      first = Math.max(first, probability);
    }
    return first > second && second > 0 ? Math.log(first) - Math.log(second) : [];
  });
  return margins.length > 0 ? quantile(margins, 0.5) : undefined;
}

/** Log probabilities in units of the median margin, which treats a timid model and an overconfident one alike. */
function modelOpinion(corpus: Corpus): Opinion {
  const { labels, positionOf, labelAt } = predictionsOf(corpus);
  const weight = 2;
  const unit = medianMargin(corpus);
  // The labels that are out of the running must not add up to a threat, however many they are.
  const crowd = Math.log(labels.length) / weight;
  return {
    weight,
    source: 'the model’s own probabilities',
    score(index, scores) {
      const { probabilities } = corpus.executions[index].prediction!;
      if (!probabilities || !unit) {
        scores[labelAt[index]] = 1 + crowd;
        return;
      }
      let best = 0;
      for (const label in probabilities) best = Math.max(best, probabilities[label]);
      for (const label in probabilities) {
        scores[positionOf.get(label)!] = Math.max(0, 2 + crowd + Math.log(probabilities[label] / best) / unit);
      }
    },
  };
}

function votes(labelAt: Uint32Array, lists: NeighbourLists, voteOf: (similarity: number) => number): Opinion['score'] {
  const { indices, similarities } = lists;
  return (index, scores) => {
    // Abstentions: a few faint neighbours do not carry the weight of a full vote.
    let total = 0.05;
    for (let at = index * NEIGHBOURS; at < (index + 1) * NEIGHBOURS && indices[at] >= 0; at++) {
      const vote = voteOf(similarities[at]);
      scores[labelAt[indices[at]]] += vote;
      total += vote;
    }
    for (let label = 0; label < scores.length; label++) {
      if (scores[label] > 0) scores[label] = Math.log1p(scores[label] / total / SPARE_VOTE);
    }
  };
}

/** The model's own opinion comes first. A source that the corpus lacks scores every label alike. */
export function opinionsOn(corpus: Corpus): Opinion[] {
  const { labelAt } = predictionsOf(corpus);
  const { peers, references } = neighboursOf(corpus);
  const secondModel = secondModelScores(corpus);
  const byNearness = (similarity: number): number => similarity / (1.05 - similarity);
  return [
    modelOpinion(corpus),
    { weight: 0.7, source: 'the nearest training items', score: votes(labelAt, references, byNearness) },
    { weight: 0.5, source: 'the predictions on similar inputs', score: votes(labelAt, peers, byNearness) },
    {
      weight: 0.4,
      source: 'the texts that share its rare words',
      score: votes(labelAt, wordNeighboursOf(corpus), (cosine) => cosine ** 2),
    },
    {
      weight: 3,
      source: 'its words in the training items',
      score: (index, scores) => secondModel && scores.set(vectorAt(secondModel, index)),
    },
  ];
}
