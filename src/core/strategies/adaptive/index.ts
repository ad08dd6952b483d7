import { memoize } from '../../collections';
import { similarExecutions } from '../../features/similar';
import type { StrategyKind } from '../strategy';
import { chooseMove } from './choose';
import { findDoubts } from './doubts';
import { ADAPTIVE, Evidence } from './evidence';
import { type Forecast, forecaster } from './forecast';
import { Hunt } from './hunt';
import { outlookOf } from './outlook';
import { highlightsOf } from './reasons';
import { estimateRegions } from './regions';
import { corpusRisk } from './risk';

const adaptive: StrategyKind = {
  description: 'Hunts for new symptoms, pursues known ones to size them, and surveys at random to check itself.',
  create(corpus, settings, { matches }) {
    const evidence = new Evidence(corpus, settings, matches);
    const forecast = forecaster(evidence);
    const hunt = new Hunt(evidence);
    const riskUnder = memoize((latest: Forecast) => corpusRisk(evidence, latest));
    return {
      leavesOutMatches: true,
      observe: (observation) => evidence.add(observation),
      next(open, random, skipped = []) {
        hunt.avoid(skipped);
        return chooseMove({ evidence, forecast: forecast(), hunt }, open, random);
      },
      risk: () => riskUnder(forecast()),
      regions: () => estimateRegions(evidence, forecast()),
      outlook: (moreCost) => outlookOf(evidence, forecast(), hunt, moreCost),
      doubts: () => findDoubts(evidence, forecast()),
      highlights: (index) => highlightsOf(evidence, forecast(), index),
      similar: (index, open, count) => similarExecutions(evidence.features, index, open, count),
    };
  },
};

export const adaptiveStrategies = { [ADAPTIVE]: adaptive };
