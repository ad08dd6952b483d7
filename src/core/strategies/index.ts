import { InputError, lookUp } from '../base/errors';
import { drawWeighted } from '../base/random';
import type { Corpus } from '../corpus/corpus';
import { adaptiveStrategies } from './adaptive';
import { learningStrategies } from './classifier/learning';
import { wysiwytStrategies } from './classifier/wysiwyt';
import { sampleMean, withInterval } from './common/point-estimates';
import type { StrategyKind } from './common/strategy';
import { costHsalStrategies } from './costhsal/costhsal';
import { subsetStrategies } from './subsets/subsets';

const random: StrategyKind = {
  description: 'A simple random sample.',
  create: (corpus, settings) =>
    withInterval(corpus, settings, {
      ...sampleMean(corpus, 'random'),
      next: (open, draw) => ({
        index: drawWeighted(draw, open),
        move: 'random',
        probability: 1 / open.reduce((count, isOpen) => count + isOpen, 0),
        why: 'It was drawn at random.',
      }),
    }),
};

const smallestFirst: StrategyKind = {
  description: 'The cheapest execution first.',
  create: (corpus, settings) =>
    withInterval(corpus, settings, {
      ...sampleMean(corpus, 'smallest'),
      next(open) {
        let index = open.indexOf(1);
        for (let i = index + 1; i < open.length; i++) if (open[i] && corpus.costs[i] < corpus.costs[index]) index = i;
        return { index, move: 'smallest', why: 'It is the cheapest execution that is left.' };
      },
    }),
};

export const baselineStrategies = { random, 'smallest-first': smallestFirst };

export const classifierStrategies = { ...learningStrategies, ...wysiwytStrategies, ...subsetStrategies };

export const STRATEGIES: Readonly<Record<string, StrategyKind>> = {
  ...baselineStrategies,
  ...costHsalStrategies,
  ...classifierStrategies,
  ...adaptiveStrategies,
};

/** The baselines and the papers' own methods are there to compare with. */
export const isResearchStrategy = (name: string): boolean =>
  !(name in adaptiveStrategies || name in learningStrategies);

export const defaultStrategyName = (corpus: Corpus): string => (corpus.isClassifier ? 'learn' : 'adaptive');

export function strategyFor(corpus: Corpus, name: string): StrategyKind {
  const kind = lookUp(STRATEGIES, name, 'strategy');
  const lack = kind.lacks?.(corpus);
  if (lack) throw new InputError(`the strategy "${name}" cannot be used on this corpus: it ${lack}`);
  return kind;
}
