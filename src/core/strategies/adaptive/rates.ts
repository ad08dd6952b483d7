import { betaBinomial } from '../../base/statistics';
import { TUNING } from '../../settings/tuning';

const { sureShare } = TUNING.rates;

/** A fit is the log chance of a sequence of so many failures and passes. */
const sureFit = betaBinomial(TUNING.rates.sure);
const partialFit = betaBinomial(TUNING.rates.partial);
export const strayFit = betaBinomial(TUNING.rates.stray);

const TABLE = { failures: 32, passes: 256 };
/** No fit is above 0, so 1 marks one not yet worked out. */
const knownFits = new Float64Array(4 * TABLE.failures * TABLE.passes).fill(1);

/** ln(sureShare × e^sureFit + (1 - sureShare) × e^partialFit). */
export function triggeredFit(failures: number, passes: number): number {
  if (failures >= TABLE.failures || passes >= TABLE.passes) return mixedFit(failures, passes);
  const at = 4 * TABLE.passes * failures + 2 * passes;
  return knownFits[at] === 1 ? (knownFits[at] = mixedFit(failures, passes)) : knownFits[at];
}

function mixedFit(failures: number, passes: number): number {
  const partial = partialFit(failures, passes);
  return partial + Math.log(1 - sureShare + sureShare * Math.exp(sureFit(failures, passes) - partial));
}

/** The posterior mean and variance of how often a trigger shows its symptom. */
export function triggeredRate(failures: number, passes: number): { rate: number; rateVariance: number } {
  const fit = triggeredFit(failures, passes);
  const rate = Math.exp(triggeredFit(failures + 1, passes) - fit);
  return { rate, rateVariance: Math.exp(triggeredFit(failures + 2, passes) - fit) - rate ** 2 };
}

/**
 * Failures that a person picked say nothing of rates, but they have the trigger more often than other executions do.
 * The log odds that a feature is the trigger, if `having` of them have it and so does this `share` of the corpus:
 * the chance of that under a trigger's rate, over share ^ having × (1 - share) ^ lacking.
 */
export function pickedFit(having: number, picked: number, share: number): number {
  const lacking = picked - having;
  if (having < share * picked) return 0;
  return triggeredFit(having, lacking) - having * Math.log(share) - lacking * Math.log1p(-share);
}
