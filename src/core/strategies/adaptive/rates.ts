import { betaBinomial } from '../../base/statistics';

/** A trigger either nearly always shows its symptom, or is one part of a condition and shows it at any rate. */
const SURE = { failures: 12, passes: 0.5 };
const PARTIAL = { failures: 1, passes: 1.5 };
const SURE_SHARE = 0.5;
/** Most symptoms never show without a trigger. */
const STRAY = { failures: 0.05, passes: 1 };

const sureFit = betaBinomial(SURE);
const partialFit = betaBinomial(PARTIAL);
export const strayFit = betaBinomial(STRAY);

const TABLE = { failures: 32, passes: 256 };
/** No fit is above 0, so 1 marks one not yet worked out. */
const knownFits = new Float64Array(4 * TABLE.failures * TABLE.passes).fill(1);

export function triggeredFit(failures: number, passes: number): number {
  if (failures >= TABLE.failures || passes >= TABLE.passes) return mixedFit(failures, passes);
  const at = 4 * TABLE.passes * failures + 2 * passes;
  return knownFits[at] === 1 ? (knownFits[at] = mixedFit(failures, passes)) : knownFits[at];
}

function mixedFit(failures: number, passes: number): number {
  const partial = partialFit(failures, passes);
  return partial + Math.log(1 - SURE_SHARE + SURE_SHARE * Math.exp(sureFit(failures, passes) - partial));
}

/** The posterior mean and variance of how often a trigger shows its symptom. */
export function triggeredRate(failures: number, passes: number): { rate: number; rateVariance: number } {
  const fit = triggeredFit(failures, passes);
  const rate = Math.exp(triggeredFit(failures + 1, passes) - fit);
  return { rate, rateVariance: Math.exp(triggeredFit(failures + 2, passes) - fit) - rate ** 2 };
}

/**
 * Failures that a person picked say nothing of rates, but they have the trigger more often than other executions do.
 * The log odds for a feature that `having` of them have, and that this `share` of the corpus has.
 */
export function pickedFit(having: number, picked: number, share: number): number {
  const lacking = picked - having;
  if (having < share * picked) return 0;
  return triggeredFit(having, lacking) - having * Math.log(share) - lacking * Math.log1p(-share);
}
