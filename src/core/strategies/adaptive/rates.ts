import gammaln from '@stdlib/math-base-special-gammaln';

type Beta = readonly [fail: number, pass: number];

/** A trigger either nearly always shows its symptom, or is one part of a condition and shows it at any rate. */
const SURE: Beta = [12, 0.5];
const PARTIAL: Beta = [1, 1.5];
const SURE_SHARE = 0.5;
/** Most symptoms never show without a trigger. */
const STRAY: Beta = [0.05, 1];

/** Counts come in halves, and the same few are asked for at every step. */
function tabulated(offset: number): (count: number) => number {
  const table: number[] = [];
  return (count) => {
    while (table.length <= 2 * count) table.push(gammaln(offset + table.length / 2) - gammaln(offset));
    return table[2 * count];
  };
}

/** The log chance of a sequence of failures and passes, at a rate that has this prior. */
function betaBinomial([fail, pass]: Beta): (failures: number, passes: number) => number {
  const [ofFailures, ofPasses, ofBoth] = [fail, pass, fail + pass].map(tabulated);
  return (failures, passes) => ofFailures(failures) + ofPasses(passes) - ofBoth(failures + passes);
}

const sureFit = betaBinomial(SURE);
const partialFit = betaBinomial(PARTIAL);
export const strayFit = betaBinomial(STRAY);

export function triggeredFit(failures: number, passes: number): number {
  const partial = partialFit(failures, passes);
  return partial + Math.log(1 - SURE_SHARE + SURE_SHARE * Math.exp(sureFit(failures, passes) - partial));
}

/** The posterior mean and variance of how often a trigger shows its symptom. */
export function triggeredRate(failures: number, passes: number): { rate: number; rateVariance: number } {
  const fit = triggeredFit(failures, passes);
  const rate = Math.exp(triggeredFit(failures + 1, passes) - fit);
  return { rate, rateVariance: Math.exp(triggeredFit(failures + 2, passes) - fit) - rate ** 2 };
}
