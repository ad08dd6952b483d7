import { holderCount, sumsOver, type Features } from '../../analysis/features/features';
import { maxBy, memoize, sum } from '../../base/collections';
import type { Moments } from '../../base/statistics';
import { TUNING } from '../../settings/tuning';
import type { Evidence, WeighedVerdict } from './evidence';
import type { Explanation } from './triggers';

const { slipRate, firstStray, rarityPower, leastOddness } = TUNING.strays;

/** An execution is odd if it has many features that few others have. */
const oddnessOf = memoize((features: Features): Float64Array => {
  const shares = features.priors.map((prior, feature) => prior / holderCount(features, feature) ** rarityPower);
  return sumsOver(features, shares).map((oddness, _, all) => oddness + leastOddness / all.length);
});

export interface StrayForecast extends Moments {
  /** The failures so far that are stray, each counted by the chance that it is. */
  count: number;
  /** How many more failures each of them stands for. */
  standsFor: Map<WeighedVerdict, number>;
}

/** A failure counts once, under its worst symptom. A lone stray among failures that fit a trigger is often a slip. */
function strayShares(
  { trials, symptomCount }: Evidence,
  explanations: readonly Explanation[],
): Map<WeighedVerdict, number> {
  const shares = new Map<WeighedVerdict, number>();
  const claimed = new Set<WeighedVerdict>();
  for (const { symptom, strays } of explanations) {
    const support = firstStray + Math.max(0, sum(strays.map(({ chance }) => chance)) - 1);
    const slips = strays.length < symptom.failures.length ? (slipRate * trials) / symptomCount : 0;
    for (const { failure, chance } of strays) {
      if (!claimed.has(failure) && failure.trials > 0 && chance > 0)
        shares.set(failure, (chance * failure.trials * support) / (support + slips));
    }
    for (const failure of symptom.failures) claimed.add(failure);
  }
  return shares;
}

/**
 * Failures that no feature accounts for are a sample of more like them. They may fall evenly, or mostly on odd
 * executions, which the hunt reads first. The two laws are weighed by where the failures so far have fallen.
 */
export function forecastStrays(
  evidence: Evidence,
  explanations: readonly Explanation[],
  spared: Float64Array,
): StrayForecast {
  const shares = strayShares(evidence, explanations);
  if (shares.size === 0) return { mean: 0, variance: 0, count: 0, standsFor: shares };

  const { verdicts, features } = evidence;
  const worst = maxBy(shares.keys(), ({ loss }) => loss)!;
  const unreviewed = evidence.exposedTo({ name: worst.symptoms[0], loss: worst.loss });
  const oddness = oddnessOf(features);
  const even = { tried: 0, untried: 0 };
  const odd = { tried: 0, untried: 0 };
  for (const verdict of verdicts) {
    const trials = verdict.failed ? (shares.get(verdict) ?? 0) : verdict.trials;
    even.tried += trials;
    odd.tried += trials * oddness[verdict.index];
  }
  for (let index = 0; index < unreviewed.length; index++) {
    const weight = unreviewed[index] * spared[index];
    even.untried += weight;
    odd.untried += weight * oddness[index];
  }
  const over = (value: (failure: WeighedVerdict) => number): number =>
    sum([...shares].map(([failure, share]) => share * value(failure)));
  const count = over(() => 1);
  // From even odds, each stray failure favours the odd law by its own oddness over the mean oddness of the trials.
  const evenChance = 1 / (1 + Math.exp(over(({ index }) => Math.log((oddness[index] * even.tried) / odd.tried))));
  // Under each law, how many unreviewed failures one stray failure stands for.
  const [evenRatio, oddRatio] = [even, odd].map(({ tried, untried }) =>
    Math.min(untried / tried, even.untried / count),
  );
  const ratio = evenChance * evenRatio + (1 - evenChance) * oddRatio;
  const total = over(({ loss }) => loss);
  return {
    mean: ratio * total,
    variance:
      over(({ loss }) => loss ** 2) * ratio * (ratio + 1) +
      evenChance * (1 - evenChance) * (total * (evenRatio - oddRatio)) ** 2,
    count,
    standsFor: new Map([...shares].map(([failure, share]) => [failure, share * ratio])),
  };
}
