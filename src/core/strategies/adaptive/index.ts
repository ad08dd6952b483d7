import { memoize } from '../../base/collections';
import type { Random } from '../../base/random';
import { TUNING } from '../../settings/tuning';
import type { Choice, Outlook, StrategyKind } from '../common/strategy';
import { findDoubts } from './doubts';
import { ADAPTIVE, Evidence } from './evidence';
import { corpusRisk, forecaster, type Forecast } from './forecast';
import { Hunt } from './hunt';
import { highlightsOf, whyHunted, whyPursued } from './reasons';
import { estimateRegions } from './regions';
import { drawSurvey } from './survey';

const { pursuitWorth, drySurveyShare, halfDry, straySurveyShare, priorExplained } = TUNING.moves;

interface Situation {
  evidence: Evidence;
  forecast: Forecast;
  hunt: Hunt;
}

function isSurveyDue({ evidence, forecast: { unseen, strays } }: Situation): boolean {
  const { corpus, failures, spent, spentOnSurvey } = evidence;
  const share =
    drySurveyShare / (1 + (unseen.untried / halfDry) ** 2) +
    (straySurveyShare * strays.count) / (failures.length + priorExplained);
  return spentOnSurvey + corpus.totalCost / corpus.size <= share * spent;
}

/** The survey takes its share. Otherwise hunt and pursuit compete, by the variance each would remove for its price. */
function chooseMove(situation: Situation, open: Uint8Array, random: Random): Choice {
  const { evidence, forecast, hunt } = situation;
  if (!isSurveyDue(situation)) {
    const hunted = hunt.best(open);
    const { insight } = forecast.spread;
    let pursued = -1;
    let best = (hunted.value * forecast.unseen.symptomRate * forecast.unseen.typicalLoss ** 2) / pursuitWorth;
    for (let index = 0; index < open.length; index++) {
      const value = insight[index] / hunt.prices[index];
      if (open[index] && value > best) [pursued, best] = [index, value];
    }
    if (pursued >= 0) return { index: pursued, move: 'pursue', why: whyPursued(evidence, forecast, pursued) };
    if (hunted.value > 0) return { index: hunted.index, move: 'hunt', why: whyHunted(evidence, hunt, hunted.index) };
  }
  return {
    ...drawSurvey(evidence, forecast.spread.squaredLoss, open, random),
    move: 'survey',
    why: 'It was drawn at random, to check the estimate where nothing else would look.',
  };
}

/** What reviews that cost `moreCost` in all would buy. */
function outlookOf(evidence: Evidence, { unseen }: Forecast, hunt: Hunt, moreCost: number): Outlook {
  const { corpus, spent } = evidence;
  const rest = corpus.totalCost - spent;
  if (evidence.unreviewedWeight === 0) return { newSymptomChance: 0, narrowing: 0 };
  const more = Math.min(moreCost, rest);
  const meanCost = corpus.totalCost / corpus.size;
  const before = spent + meanCost;
  // The hunt's yield at cost c is about value × before / c, whose integral over `more` is the logarithm below.
  const { value } = hunt.best(evidence.unreviewed);
  const hunted = Math.min(unseen.untried, value * (before / meanCost) * Math.log1p(more / before));
  return {
    newSymptomChance: unseen.chanceIn(more / meanCost, hunted),
    // A sample of n out of N has a width in proportion to sqrt((1 - n / N) / n).
    narrowing: 1 - Math.sqrt((before / (before + more)) * Math.max(0, 1 - more / rest)),
  };
}

const adaptive: StrategyKind = {
  description: 'Hunts for new symptoms, pursues known ones to size them, and surveys at random to check itself.',
  create(corpus, settings, { matches }) {
    const evidence = new Evidence(corpus, settings, matches);
    const forecast = forecaster(evidence);
    const hunt = new Hunt(evidence);
    const riskUnder = memoize((latest: Forecast) => corpusRisk(evidence, latest));
    return {
      leavesOutMatches: true,
      addVerdict: (verdict) => evidence.add(verdict),
      next(open, random, skipped = []) {
        hunt.avoid(skipped);
        return chooseMove({ evidence, forecast: forecast(), hunt }, open, random);
      },
      risk: () => riskUnder(forecast()),
      regions: () => estimateRegions(evidence, forecast()),
      outlook: (moreCost) => outlookOf(evidence, forecast(), hunt, moreCost),
      doubts: () => findDoubts(evidence, forecast()),
      highlights: (index) => highlightsOf(evidence, forecast(), index),
    };
  },
};

export const adaptiveStrategies = { [ADAPTIVE]: adaptive };
