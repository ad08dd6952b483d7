import { drawWeighted } from '../random';
import { sampleMean } from '../risk/sample-mean';
import { withInterval } from '../risk/with-interval';
import type { StrategyKind } from './strategy';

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
