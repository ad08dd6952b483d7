import type { Random } from '../../random';
import type { Choice } from '../strategy';
import type { Evidence } from './evidence';
import type { Forecast } from './forecast';
import type { Hunt } from './hunt';
import { whyHunted, whyPursued } from './reasons';
import { drawSurvey } from './survey';

/** A new symptom can be debugged as well as counted, so variance that pursuit removes is worth this much less. */
const PURSUIT_WORTH = 0.1;
/** The most of the cost that the survey takes because the hunt has run dry, and because failures follow no feature. */
const SURVEY_SHARE = { dry: 0.3, stray: 0.5 };
/** The hunt is half dry when this share of the features is untried. */
const HALF_DRY = 0.05;
/** A stray failure or two among the first few says little. */
const PRIOR_EXPLAINED = 10;

interface Situation {
  evidence: Evidence;
  forecast: Forecast;
  hunt: Hunt;
}

function isSurveyDue({ evidence, forecast: { unseen, strays } }: Situation): boolean {
  const { corpus, failures, spent, spentOnSurvey } = evidence;
  const share =
    SURVEY_SHARE.dry / (1 + (unseen.untried / HALF_DRY) ** 2) +
    (SURVEY_SHARE.stray * strays.count) / (failures.length + PRIOR_EXPLAINED);
  return spentOnSurvey + corpus.totalCost / corpus.size <= share * spent;
}

/** The survey takes its share. Otherwise hunt and pursuit compete, by the variance each would remove for its price. */
export function chooseMove(situation: Situation, open: Uint8Array, random: Random): Choice {
  const { evidence, forecast, hunt } = situation;
  if (!isSurveyDue(situation)) {
    const hunted = hunt.best(open);
    const { insight } = forecast.spread;
    let pursued = -1;
    let best = (hunted.value * forecast.unseen.symptomRate * forecast.unseen.typicalLoss ** 2) / PURSUIT_WORTH;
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
