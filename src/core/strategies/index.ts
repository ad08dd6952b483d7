import type { Corpus } from '../corpus/corpus';
import { InputError, lookUp } from '../errors';
import { baselineStrategies } from './baselines';
import type { StrategyKind } from './strategy';
import { costHsalStrategies } from './costhsal';
import { classifierStrategies } from './classifier';
import { adaptiveStrategies } from './adaptive';

export const STRATEGIES: Readonly<Record<string, StrategyKind>> = {
  ...baselineStrategies,
  ...costHsalStrategies,
  ...classifierStrategies,
  ...adaptiveStrategies,
};

export const defaultStrategyName = (corpus: Corpus): string => (corpus.isClassifier ? 'learn' : 'adaptive');

export function strategyFor(corpus: Corpus, name: string): StrategyKind {
  const kind = lookUp(STRATEGIES, name, 'strategy');
  const lack = kind.lacks?.(corpus);
  if (lack) throw new InputError(`the strategy "${name}" cannot be used on this corpus: it ${lack}`);
  return kind;
}
