import { holderCount, type Features } from '../../analysis/features/features';
import { memoize, sum } from '../../base/collections';
import { addMoments, type Moments } from '../../base/statistics';
import { defaultSeverity } from '../../settings/settings';
import { TUNING } from '../../settings/tuning';
import type { Evidence } from './evidence';
import { suspicion } from './hunt';

const { mostReach, priorHunt, elusiveness, priorFailureShare, lossSpread, priorBlind } = TUNING.unseen;

export interface UnseenForecast extends Moments {
  /** The share of the features that is still to be tried, by prior and reach. */
  untried: number;
  /** The symptoms that all the features together are expected to hold. */
  symptomRate: number;
  /** The chance of a new symptom in so many reviews, which try this share of the features. */
  chanceIn(reviews: number, tried: number): number;
  /** What one symptom is expected to lose in all. */
  typicalLoss: number;
}

/** min(holders, mostReach), scaled so that Σ prior × reach = 1. */
const reachOf = memoize((features: Features): Float64Array => {
  const reach = features.priors.map((_, feature) => Math.min(mostReach, holderCount(features, feature)));
  const total = sum(reach.map((value, feature) => value * features.priors[feature]));
  return reach.map((value) => value / total);
});

/** The loss from symptoms not yet seen. What the tried features held tells what the rest may hold. */
export function forecastUnseen(evidence: Evidence, knownLoss: number): UnseenForecast {
  const { corpus, features, settings, symptomCount, unreviewedWeight, trials } = evidence;
  const reach = reachOf(features);
  let untried = 0;
  for (let feature = 0; feature < features.count; feature++) untried += suspicion(evidence, feature) * reach[feature];
  untried *= unreviewedWeight / (corpus.totalWeight || 1);

  const { loss } = defaultSeverity(settings);
  const found = symptomCount + priorHunt.symptoms;
  const symptomRate = found / (1 - untried + priorHunt.tried);
  const typicalLoss = (knownLoss + loss * priorFailureShare * corpus.totalWeight) / (symptomCount + 1);
  const count = symptomRate * untried * elusiveness;
  const triggered = {
    mean: count * typicalLoss,
    variance: (lossSpread * count + count ** 2 / found) * typicalLoss ** 2,
  };

  const ratio = unreviewedWeight / (trials + priorBlind.trials);
  const blind = {
    mean: priorBlind.failures * ratio * loss,
    variance: priorBlind.failures * ratio * (ratio + 1) * loss ** 2,
  };
  // Both rates are uncertain, with gamma distributions, so the count of new symptoms is negative binomial.
  const chanceIn = (reviews: number, tried: number): number =>
    1 -
    (1 + (symptomRate * tried) / found) ** -found *
      (1 + reviews / (trials + priorBlind.trials)) ** -priorBlind.failures;
  return { ...addMoments([triggered, blind]), untried, symptomRate, chanceIn, typicalLoss };
}
