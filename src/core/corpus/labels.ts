import { memoize } from '../collections';
import type { Corpus } from './corpus';

/** Every label that a classifier predicted, gave a probability or was trained on, sorted. */
export const labelsOf = memoize(({ executions, training }: Corpus): string[] => {
  const labels = new Set(training.map(({ label }) => label));
  for (const { prediction } of executions) {
    if (!prediction) continue;
    labels.add(prediction.label);
    for (const label in prediction.probabilities) labels.add(label);
  }
  return [...labels].sort(new Intl.Collator('en', { numeric: true }).compare);
});
