import { memoize } from '../../base/collections';
import { visitWords } from '../../base/words';
import type { Corpus, Execution } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { setAt } from '../../corpus/sparse-sets';
import { tfIdf, type TfIdf } from './tf-idf';

/** A classifier's output is its prediction, which says nothing of what the input is like. */
const textOf = ({ input, output, prediction }: Execution): string | undefined =>
  input?.text() ?? (prediction ? undefined : output?.text());

export const hasText = memoize((corpus: Corpus): boolean => corpus.executions.some((execution) => textOf(execution)));

/** The executions, then the training items. Where there is no text, what an execution covered stands for its words. */
export const termsOf = kept('terms', (corpus: Corpus): TfIdf => {
  const { size, executions, training, profiles, profileKeys } = corpus;
  return tfIdf(size + training.length, (at, visit) => {
    if (at >= size) visitWords(training[at - size].inputText ?? '', visit);
    else if (hasText(corpus)) visitWords(textOf(executions[at]) ?? '', visit);
    else for (const key of setAt(profiles, at)) visit(profileKeys[key], 0, profileKeys[key].length);
  });
});

/** The words that weigh more in these executions than in the corpus, strongest first. */
export function topWords(corpus: Corpus, indices: readonly number[], count: number): string[] {
  const { terms, rows } = termsOf(corpus);
  const scores = new Map<number, number>();
  for (const index of indices) {
    for (let at = rows.offsets[index]; at < rows.offsets[index + 1]; at++) {
      const term = rows.items[at];
      scores.set(term, (scores.get(term) ?? -meanWeights(corpus)[term]) + rows.weights[at] / indices.length);
    }
  }
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([term]) => terms[term]);
}

const meanWeights = memoize((corpus: Corpus): Float32Array => {
  const { offsets, items, weights, universe } = termsOf(corpus).rows;
  const means = new Float32Array(universe);
  for (let at = 0; at < offsets[corpus.size]; at++) means[items[at]] += weights[at] / corpus.size;
  return means;
});
