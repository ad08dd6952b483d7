import { positions } from '../../analysis/embedding/bank';
import { embeddingsOf } from '../../analysis/embedding/embeddings';
import { hasText, termsOf } from '../../analysis/embedding/terms';
import { highest, partition } from '../../analysis/embedding/vectors';
import { sum } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { invertSets, setAt, SparseSetsBuilder, type SparseSets } from '../../corpus/sparse-sets';
import { predictionsOf } from './predictions';

const RELEVANT_FEATURES = 20;

/** The features that tell the most about the predicted label. */
interface Relevance {
  readonly kind: 'words' | 'embedding dimensions';
  /** Most relevant first. */
  readonly names: readonly string[];
  /** For each execution, the positions in `names` of those that it has. */
  readonly present: SparseSets;
}

/** For each dimension, the executions in which it is above its median. */
function strongDimensions(corpus: Corpus): SparseSets {
  const { values, dimensions, count } = embeddingsOf(corpus).executions;
  const builder = new SparseSetsBuilder();
  const [column, order, middle] = [new Float32Array(count), positions(count), (count - 1) >> 1];
  for (let d = 0; d < dimensions; d++) {
    for (let index = 0; index < count; index++) column[index] = values[index * dimensions + d];
    partition(order, column, middle);
    const median = column[order[middle]];
    for (let index = 0; index < count; index++) if (column[index] > median) builder.add(index);
    builder.endSet();
  }
  return builder.build(count);
}

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);

export const relevanceOf = kept('relevance', (corpus: Corpus): Relevance => {
  const { size } = corpus;
  const { labels, labelAt } = predictionsOf(corpus);
  const words = hasText(corpus) ? termsOf(corpus) : undefined;
  const holders = words ? invertSets(words.rows) : strongDimensions(corpus);
  // Each list rises, so the training items are at its end.
  function holdersOf(feature: number): Uint32Array {
    const all = setAt(holders, feature);
    return all.subarray(0, all.findLastIndex((index) => index < size) + 1);
  }
  function countLabels(indices: Uint32Array): Uint32Array {
    const counts = new Uint32Array(labels.length);
    for (let at = 0; at < indices.length; at++) counts[labelAt[indices[at]]]++;
    return counts;
  }
  const totals = countLabels(positions(size));
  // The information gain, but for a constant and a factor.
  function gain(feature: number): number {
    const counts = countLabels(holdersOf(feature));
    const held = sum(counts);
    return (
      counts.reduce((all, count, label) => all + xLogX(count) + xLogX(totals[label] - count), 0) -
      xLogX(held) -
      xLogX(size - held)
    );
  }
  const features = holders.offsets.length - 1;
  const chosen = highest(features, Math.min(RELEVANT_FEATURES, Math.ceil(features / 2)), gain).map(
    ({ index }) => index,
  );
  const builder = new SparseSetsBuilder();
  for (const feature of chosen) {
    for (const index of holdersOf(feature)) builder.add(index);
    builder.endSet();
  }
  return {
    kind: words ? 'words' : 'embedding dimensions',
    names: chosen.map((feature) => words?.terms[feature] ?? `dimension ${feature + 1}`),
    present: invertSets(builder.build(size)),
  };
});
