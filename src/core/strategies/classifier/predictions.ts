import { embeddingSource } from '../../analysis/embedding/embeddings';
import { hasText } from '../../analysis/embedding/terms';
import { memoize, range } from '../../base/collections';
import { labelsOf, type Corpus } from '../../corpus/corpus';
import type { Prediction } from '../../corpus/record';

/** A classifier's predictions, with each label as its position in `labels`. */
export interface Predictions {
  readonly labels: readonly string[];
  readonly positionOf: ReadonlyMap<string, number>;
  /** Each execution's predicted label, then each training item's true one. */
  readonly labelAt: Uint32Array;
  /** How many of the labels are ever predicted. */
  readonly predictedCount: number;
  /** The chance that the model gives to the other labels, or NaN. Unlike 1 - confidence, it does not round to 0. */
  readonly doubts: Float64Array;
}

function doubtOf({ label, probabilities }: Prediction): number {
  if (!probabilities) return NaN;
  let others = 0;
  for (const other in probabilities) if (other !== label) others += probabilities[other];
  return Math.min(1, others);
}

export const predictionsOf = memoize((corpus: Corpus): Predictions => {
  const labels = labelsOf(corpus);
  const positionOf = new Map(labels.map((label, position) => [label, position]));
  const predictions = corpus.executions.map(({ prediction }) => prediction!);
  return {
    labels,
    positionOf,
    labelAt: Uint32Array.from([...predictions, ...corpus.training], ({ label }) => positionOf.get(label)!),
    predictedCount: new Set(predictions.map(({ label }) => label)).size,
    doubts: Float64Array.from(predictions, doubtOf),
  };
});

export const hasProbabilities = (corpus: Corpus): boolean =>
  corpus.executions.some(({ prediction }) => prediction?.probabilities);

/** Whether anything is known of the inputs themselves. */
export const hasFeatures = (corpus: Corpus): boolean => ['given', 'text'].includes(embeddingSource(corpus) ?? '');

/** Where the training items that have text stand among a corpus's terms and embeddings. Empty if no execution has text. */
export const trainingTexts = (corpus: Corpus): number[] =>
  hasText(corpus)
    ? range(corpus.training.length).flatMap((at) => (corpus.training[at].inputText ? corpus.size + at : []))
    : [];
