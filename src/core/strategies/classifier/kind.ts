import { findWords } from '../../base/words';
import type { Corpus } from '../../corpus/corpus';
import type { Highlight } from '../../corpus/views';
import type { Settings } from '../../settings/settings';
import type { Strategy, StrategyKind, StrategyOptions } from '../common/strategy';
import { ClassifierEstimator } from './estimator';
import { PlainSample } from './plain-sample';
import { hasFeatures, hasProbabilities } from './predictions';
import { relevanceOf } from './relevance';
import { hasComparableTraining } from './training-similarity';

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

/** Classifier strategies differ in how they choose. They share the estimate and the highlights. */
export const classifierKind = ({ description, needs = [], create }: Design): StrategyKind => ({
  description,
  lacks: (corpus) =>
    corpus.isClassifier
      ? needs.map((need) => NEEDS[need]).find(({ has }) => !has(corpus))?.lack
      : 'needs a classifier’s predictions',
  create(corpus, settings, options) {
    const estimator = new ClassifierEstimator(corpus, settings);
    return {
      addVerdict: (verdict) => estimator.addVerdict(verdict),
      risk: () => estimator.risk(),
      regions: () => estimator.regions(),
      accuracy: () => estimator.accuracy(),
      classAccuracy: () => estimator.classAccuracy(),
      outlook: (moreCost) => estimator.outlook(moreCost),
      highlights: (index) => relevantWords(corpus, index),
      ...create(estimator, options, settings),
    };
  },
});

/** Gives an accuracy to a general strategy on a classifier. A simple random sample keeps its textbook estimate. */
export function withAccuracy(corpus: Corpus, settings: Settings, strategy: Strategy): Strategy {
  if (!corpus.isClassifier || strategy.accuracy) return strategy;
  const estimator = new ClassifierEstimator(corpus, settings);
  const sample = new PlainSample(corpus, 'random');
  return {
    leavesOutMatches: strategy.leavesOutMatches,
    next: strategy.next.bind(strategy),
    addVerdict(verdict) {
      for (const part of [strategy, estimator, sample]) part.addVerdict(verdict);
    },
    risk: () => strategy.risk(),
    regions: () => strategy.regions(),
    accuracy: () => sample.accuracy() ?? estimator.accuracy(),
    classAccuracy: () => (sample.accuracy() ? sample : estimator).classAccuracy(),
    outlook: strategy.outlook?.bind(strategy),
    doubts: strategy.doubts?.bind(strategy),
    highlights: strategy.highlights?.bind(strategy),
  };
}
