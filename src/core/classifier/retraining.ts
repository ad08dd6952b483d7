import { replacedBy } from '../changes/history';
import { getOrAdd } from '../collections';
import type { Lead } from '../review/lead';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import { estimatorOf } from './estimator-of';

/** For each prediction that differs from an earlier model's, the labels that those gave, oldest first. */
export function earlierLabels({ corpus, state, history }: ReviewedCorpus): Map<number, string[]> {
  const earlier = new Map<number, string[]>();
  function note(index: number, label: string | undefined): void {
    if (label === undefined || label === corpus.executions[index].prediction?.label) return;
    const labels = getOrAdd(earlier, index, () => []);
    if (labels.at(-1) !== label) labels.push(label);
  }
  for (const capture of history) {
    for (const [index, { prediction }] of replacedBy(corpus, capture)) note(index, prediction?.label);
  }
  // A corpus that was replaced by hand has no history, but the log knows what each reviewer saw.
  for (const { index, entry } of [...state.verdicts.values(), ...state.awaiting()]) {
    if (!earlier.has(index)) note(index, entry.predicted);
  }
  return earlier;
}

/** The predictions that retraining changed and no true label judges, the likeliest to be wrong first. */
export function retrainingLeads(reviewed: ReviewedCorpus): Lead[] {
  const changed = [...earlierLabels(reviewed)].filter(([index]) => !reviewed.state.verdicts.has(index));
  if (changed.length === 0) return [];
  const { localChances } = estimatorOf(reviewed).model;
  return changed
    .sort(([a], [b]) => localChances[b] - localChances[a])
    .map(([index, labels]) => ({
      index,
      move: 'changed',
      why: `The prediction has changed: an earlier model said "${labels.at(-1)}".`,
    }));
}
