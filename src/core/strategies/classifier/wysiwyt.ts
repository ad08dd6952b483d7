import { embeddingsOf } from '../../analysis/embedding/embeddings';
import { meanVector, similarityTo } from '../../analysis/embedding/vectors';
import { groupBy, memoize, range } from '../../base/collections';
import { formatChance, formatNumber } from '../../base/format';
import { seededRandom, shuffled } from '../../base/random';
import type { Corpus } from '../../corpus/corpus';
import { setAt } from '../../corpus/sparse-sets';
import type { Strategy } from '../common/strategy';
import { classifierKind } from './kind';
import { predictionsOf } from './predictions';
import { relevanceOf } from './relevance';
import { trainingSimilarityOf } from './training-similarity';

interface Ranking {
  /** The lowest comes first. */
  rankOf(index: number): number;
  why(index: number): string;
}

/** Takes the predictions in a fixed order. Ties are many, and are broken by the seed and not by the file's order. */
function inOrder({ size }: Corpus, seed: number, { rankOf, why }: Ranking): Pick<Strategy, 'next'> {
  let order: number[] | undefined;
  function sort(): number[] {
    const ranks = Float64Array.from(range(size), rankOf);
    return shuffled(seededRandom(seed), range(size)).sort((a, b) => ranks[a] - ranks[b]);
  }
  return {
    next(open) {
      const index = (order ??= sort()).find((candidate) => open[candidate])!;
      return { index, move: 'rank', why: why(index) };
    },
  };
}

const confidence = classifierKind({
  description: 'The predictions that the model is least sure of.',
  needs: ['probabilities'],
  create({ corpus }, { seed }) {
    const { doubts } = predictionsOf(corpus);
    return inOrder(corpus, seed, {
      rankOf: (index) => (Number.isNaN(doubts[index]) ? 1 : -doubts[index]),
      why: (index) =>
        Number.isNaN(doubts[index])
          ? 'It has no probabilities, and no prediction that has them is left.'
          : `The model is ${formatChance(1 - doubts[index])} sure of it, the least of those that are left.`,
    });
  },
});

const cosDist = classifierKind({
  description: 'The inputs least like the training items.',
  needs: ['training'],
  create: ({ corpus }, { seed }) =>
    inOrder(corpus, seed, {
      rankOf: (index) => trainingSimilarityOf(corpus)[index],
      why: (index) =>
        `Its mean similarity to the training items is ${formatNumber(trainingSimilarityOf(corpus)[index])}, the lowest of those that are left.`,
    }),
});

const byRelevance = (extreme: 'fewest' | 'most') =>
  classifierKind({
    description: `The inputs with the ${extreme} of the features that best tell the labels apart.`,
    needs: ['features'],
    create({ corpus }, { seed }) {
      const countAt = (index: number): number => setAt(relevanceOf(corpus).present, index).length;
      return inOrder(corpus, seed, {
        rankOf: (index) => (extreme === 'fewest' ? countAt(index) : -countAt(index)),
        why(index) {
          const { kind, names } = relevanceOf(corpus);
          const verb = kind === 'words' ? 'has' : 'is strong in';
          return `It ${verb} ${countAt(index)} of the ${names.length} most relevant ${kind}, the ${extreme} of those that are left.`;
        },
      });
    },
  });

/** Each prediction's place by nearness to the centre of its label, from 0 to 1, so that labels take turns by their size. */
const placesOf = memoize((corpus: Corpus): Float64Array => {
  const { labelAt } = predictionsOf(corpus);
  const { executions } = embeddingsOf(corpus);
  const places = new Float64Array(corpus.size);
  for (const members of groupBy(range(corpus.size), (index) => labelAt[index]).values()) {
    const centre = meanVector(executions, members);
    members
      .map((index) => ({ index, similarity: similarityTo(executions, index, centre) }))
      .sort((a, b) => b.similarity - a.similarity)
      .forEach(({ index }, rank) => (places[index] = (rank + 0.5) / members.length));
  }
  return places;
});

const canonical = classifierKind({
  description: 'The most typical inputs of each predicted label.',
  needs: ['features'],
  create: ({ corpus }, { seed }) =>
    inOrder(corpus, seed, {
      rankOf: (index) => placesOf(corpus)[index],
      why: (index) =>
        `It is the most typical input left of those predicted as "${corpus.executions[index].prediction!.label}".`,
    }),
});

export const wysiwytStrategies = {
  confidence,
  'cos-dist': cosDist,
  'least-relevant': byRelevance('fewest'),
  'most-relevant': byRelevance('most'),
  canonical,
};
