import { range } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { sumTerms, transposeRows } from '../embedding/term-rows';
import { termsOf } from '../embedding/terms';
import { spreadSample, zeroVectors, type Vectors } from '../embedding/vectors';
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
export function secondModelScores(corpus: Corpus): Vectors | undefined {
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
