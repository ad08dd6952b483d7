import { embeddingsOf, embeddingSource } from '../../analysis/embedding/embeddings';
import { termsOf } from '../../analysis/embedding/terms';
import { meanVector, similarityTo } from '../../analysis/embedding/vectors';
import { memoize, range } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { trainingTexts } from './predictions';

const trainingEmbeddings = (corpus: Corpus): number[] =>
  embeddingSource(corpus) === 'given'
    ? range(corpus.training.length).flatMap((at) => (corpus.training[at].embedding ? corpus.size + at : []))
    : [];

export const hasComparableTraining = memoize(
  (corpus: Corpus): boolean => trainingEmbeddings(corpus).length > 0 || trainingTexts(corpus).length > 0,
);

/** Each execution's mean cosine with the training items, which is its dot product with their mean. */
export const trainingSimilarityOf = kept('training-similarity', (corpus: Corpus): Float32Array => {
  const similarities = new Float32Array(corpus.size);
  const embedded = trainingEmbeddings(corpus);
  if (embedded.length > 0) {
    const { all } = embeddingsOf(corpus);
    const mean = meanVector(all, embedded);
    return similarities.map((_, index) => similarityTo(all, index, mean));
  }
  const { offsets, items, weights, universe } = termsOf(corpus).rows;
  const texts = trainingTexts(corpus);
  const mean = new Float64Array(universe);
  for (const row of texts)
    for (let at = offsets[row]; at < offsets[row + 1]; at++) mean[items[at]] += weights[at] / texts.length;
  for (let row = 0; row < corpus.size; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) similarities[row] += mean[items[at]] * weights[at];
  }
  return similarities;
});
