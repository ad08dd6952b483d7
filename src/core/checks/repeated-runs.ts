import { getOrAdd, range } from '../base/collections';
import { formatNumber } from '../base/format';
import { shuffled, type Random } from '../base/random';
import { mean, momentsOf } from '../base/statistics';
import { isClose, kindOfPlace, showValue, type Difference, type Sameness } from './difference';
import type { Facts } from './formats';

const MOST_PERMUTATIONS = 1_000_000;
/** The reshuffled differences that may be as large as the real one. More would add little power. */
const AS_LARGE_ALLOWED = 9;

const permutationsFor = (level: number): number => Math.ceil((AS_LARGE_ALLOWED + 1) / level) - 1;

/** The fewest runs a side with which a complete separation would be detected at this level, if any number would do. */
export function runsNeeded(level: number): number | undefined {
  if (permutationsFor(level) > MOST_PERMUTATIONS) return undefined;
  let [runs, splits] = [1, 2];
  // The real split and its mirror image are always as large, so they must be well under the level.
  for (; 2 / splits > level / 4; runs++) splits *= (2 * (2 * runs + 1)) / (runs + 1);
  return runs;
}

interface Measure {
  place: string;
  /** For a fact that is no number, the value whose presence is counted. */
  value?: string;
  /** One for each run. A run without the fact has 0, as a network that has stopped has no weight changes. */
  values: number[];
}

function measuresOf(runs: readonly Facts[]): Measure[] {
  const measures = new Map<string, Measure>();
  runs.forEach((facts, run) => {
    for (const [place, fact] of facts) {
      const value = typeof fact === 'number' && Number.isFinite(fact) ? undefined : String(fact);
      const measure = getOrAdd(measures, JSON.stringify([place, value]), () => ({
        place,
        value,
        values: runs.map(() => 0),
      }));
      measure.values[run] = value === undefined ? (fact as number) : 1;
    }
  });
  return [...measures.values()];
}

/**
 * A permutation test on the largest standardised difference of means, over all facts at once. If both sides come from
 * one distribution, whatever it is, a difference is reported with a probability of at most `level`.
 */
export function differenceInRuns(
  expected: readonly Facts[],
  actual: readonly Facts[],
  { level, sameness, random }: { level: number; sameness: Sameness; random: Random },
): Difference | undefined {
  const runs = expected.length;
  const measures = measuresOf([...expected, ...actual]).flatMap((measure) => {
    const { mean: centre, variance } = momentsOf(measure.values);
    const deviation = Math.sqrt(variance);
    return deviation > 0 ? [{ ...measure, centre, deviation }] : [];
  });

  function largestDifference(order: readonly number[]): { size: number; at?: Measure } {
    let largest: { size: number; at?: Measure } = { size: 0 };
    for (const measure of measures) {
      const { values, centre, deviation, value } = measure;
      let offset = 0;
      for (let i = 0; i < runs; i++) offset += (values[order[i]] - centre) / runs;
      const size = Math.abs(offset) / deviation;
      if (size <= largest.size || (value === undefined && isClose(centre + offset, centre - offset, sameness)))
        continue;
      largest = { size, at: measure };
    }
    return largest;
  }

  const { size, at } = largestDifference(range(2 * runs));
  if (!at) return undefined;
  const permutations = permutationsFor(level);
  let asLarge = 0;
  for (let i = 0; i < permutations; i++) {
    // The same split summed in another order must still count as a tie.
    if (largestDifference(shuffled(random, range(2 * runs))).size < size * (1 - 1e-9)) continue;
    if (++asLarge > AS_LARGE_ALLOWED) return undefined;
  }
  const [was, is] = [mean(at.values.slice(0, runs)), mean(at.values.slice(runs))];
  const finding =
    at.value === undefined
      ? `averages ${formatNumber(is)} where ${formatNumber(was)} was expected, over ${runs} runs each`
      : `is ${showValue(at.value)} in ${Math.round(is * runs)} of ${runs} runs, against ${Math.round(was * runs)}`;
  return {
    group: `${kindOfPlace(at.place)} differs over repeated runs`,
    message: `${at.place} ${finding} (p = ${formatNumber((asLarge + 1) / (permutations + 1))})`,
  };
}
