import { holderCount, type Features } from '../../analysis/features/features';
import { memoize, sum } from '../../base/collections';
import { addMoments, type Moments } from '../../base/statistics';
import { defaultSeverity } from '../../settings/settings';
import type { Evidence } from './evidence';
import { suspicion } from './hunt';

/** A trigger that many executions have holds more risk, but not without end: common defects tend to be mild. */
const MOST_REACH = 10;
/** Before any verdict, it is as if half a symptom had been found in a tenth of the features. */
const PRIOR_HUNT = { symptoms: 0.5, tried: 0.1 };
/** Before any symptom is sized, each is taken to be of middling severity, in this share of executions. */
const PRIOR_FAILURE_SHARE = 0.005;
/** The symptoms that are still unseen are those that features mark least well, so there are more than it seems. */
const ELUSIVENESS = 1.5;
/** Symptoms differ widely in loss: its mean square is taken to be this many times the square of its mean. */
const LOSS_SPREAD = 5;
/** A symptom may follow no feature at all. For that, it is as if half a failure had been seen in ten reviews. */
const PRIOR_BLIND = { failures: 0.5, trials: 10 };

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

const reachOf = memoize((features: Features): Float64Array => {
  const reach = features.priors.map((_, feature) => Math.min(MOST_REACH, holderCount(features, feature)));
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
  const found = symptomCount + PRIOR_HUNT.symptoms;
  const symptomRate = found / (1 - untried + PRIOR_HUNT.tried);
  const typicalLoss = (knownLoss + loss * PRIOR_FAILURE_SHARE * corpus.totalWeight) / (symptomCount + 1);
  const count = symptomRate * untried * ELUSIVENESS;
  const triggered = {
    mean: count * typicalLoss,
    variance: (LOSS_SPREAD * count + count ** 2 / found) * typicalLoss ** 2,
  };

  const ratio = unreviewedWeight / (trials + PRIOR_BLIND.trials);
  const blind = {
    mean: PRIOR_BLIND.failures * ratio * loss,
    variance: PRIOR_BLIND.failures * ratio * (ratio + 1) * loss ** 2,
  };
  // Both rates are uncertain, with gamma distributions, so the count of new symptoms is negative binomial.
  const chanceIn = (reviews: number, tried: number): number =>
    1 -
    (1 + (symptomRate * tried) / found) ** -found *
      (1 + reviews / (trials + PRIOR_BLIND.trials)) ** -PRIOR_BLIND.failures;
  return { ...addMoments([triggered, blind]), untried, symptomRate, chanceIn, typicalLoss };
}
