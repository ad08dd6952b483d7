import { ClassifierEstimator } from '../../classifier/estimator';
import { hasFeatures, hasProbabilities } from '../../classifier/predictions';
import { relevanceOf } from '../../classifier/relevance';
import { hasComparableTraining } from '../../classifier/training-similarity';
import type { Corpus } from '../../corpus/corpus';
import { embeddingsOf } from '../../embedding/embeddings';
import { nearestTo } from '../../embedding/nearest';
import { findWords } from '../../embedding/tokens';
import { vectorAt } from '../../embedding/vectors';
import type { Settings } from '../../settings/settings';
import type { Highlight, Strategy, StrategyKind, StrategyOptions } from '../strategy';

const NEEDS = {
  probabilities: { has: hasProbabilities, lack: 'needs probabilities, and the predictions have only labels' },
  features: { has: hasFeatures, lack: 'needs the inputs’ text or embeddings' },
  training: {
    has: hasComparableTraining,
    lack: 'needs training items with text or embeddings like those of the executions',
  },
  likeness: {
    has: (corpus: Corpus) => hasFeatures(corpus) || hasProbabilities(corpus),
    lack: 'needs text, embeddings or probabilities',
  },
};

interface Design {
  description: string;
  needs?: (keyof typeof NEEDS)[];
  /** How it chooses, and whatever it does not leave to the shared estimator. */
  create(
    estimator: ClassifierEstimator,
    options: StrategyOptions,
    settings: Settings,
  ): Pick<Strategy, 'next'> & Partial<Strategy>;
}

function relevantWords(corpus: Corpus, index: number): Highlight[] {
  const text = corpus.executions[index].input?.text();
  return text ? findWords(text, new Set(relevanceOf(corpus).names)).map((span) => ({ side: 'input', ...span })) : [];
}

/** Classifier strategies differ in how they choose. They share the estimate, the highlights and the similarity. */
export const classifierKind = ({ description, needs = [], create }: Design): StrategyKind => ({
  description,
  lacks: (corpus) =>
    corpus.isClassifier
      ? needs.map((need) => NEEDS[need]).find(({ has }) => !has(corpus))?.lack
      : 'needs a classifier’s predictions',
  create(corpus, settings, options) {
    const estimator = new ClassifierEstimator(corpus, settings);
    return {
      observe: (observation) => estimator.observe(observation),
      risk: () => estimator.risk(),
      regions: () => estimator.regions(),
      accuracy: () => estimator.accuracy(),
      classAccuracy: () => estimator.classAccuracy(),
      outlook: (moreCost) => estimator.outlook(moreCost),
      highlights: (index) => relevantWords(corpus, index),
      similar(index, open, count) {
        const { executions } = embeddingsOf(corpus);
        return nearestTo(executions, vectorAt(executions, index), count, open).flatMap((other) =>
          other.similarity > 0 ? other.index : [],
        );
      },
      ...create(estimator, options, settings),
    };
  },
});
