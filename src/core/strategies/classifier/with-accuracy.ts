import { ClassifierEstimator } from '../../classifier/estimator';
import { PlainSample } from '../../classifier/plain-sample';
import type { Corpus } from '../../corpus/corpus';
import type { Settings } from '../../settings/settings';
import type { Strategy } from '../strategy';

/** Gives an accuracy to a general strategy on a classifier. A simple random sample keeps its textbook estimate. */
export function withAccuracy(corpus: Corpus, settings: Settings, strategy: Strategy): Strategy {
  if (!corpus.isClassifier || strategy.accuracy) return strategy;
  const estimator = new ClassifierEstimator(corpus, settings);
  const sample = new PlainSample(corpus, 'random');
  return {
    leavesOutMatches: strategy.leavesOutMatches,
    next: strategy.next.bind(strategy),
    observe(observation) {
      for (const part of [strategy, estimator, sample]) part.observe(observation);
    },
    risk: () => strategy.risk(),
    regions: () => strategy.regions(),
    accuracy: () => sample.accuracy() ?? estimator.accuracy(),
    classAccuracy: () => (sample.accuracy() ? sample : estimator).classAccuracy(),
    outlook: strategy.outlook?.bind(strategy),
    doubts: strategy.doubts?.bind(strategy),
    highlights: strategy.highlights?.bind(strategy),
    similar: strategy.similar?.bind(strategy),
  };
}
