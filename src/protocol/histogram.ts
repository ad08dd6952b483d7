import { detailsOf, plottedValue, type Measurement } from '../core/checks/behaviour-outcome';
import type { CheckResult } from '../core/checks/result';
import type { BehaviourTest } from '../core/settings/checks';

export { plottedValue };

const BINS = 20;

/** Bins of one round width that cover some values. */
export interface Bins {
  start: number;
  width: number;
  count: number;
  /** Each bin stands for one whole number. */
  isWhole?: boolean;
}

export function binsFor(values: readonly number[]): Bins {
  const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const most = values.reduce((a, b) => Math.max(a, b), least);
  if (most - least <= BINS && values.every(Number.isInteger)) {
    return { start: least, width: 1, count: most - least + 1, isWhole: true };
  }
  const size = Math.max(Math.abs(least), Math.abs(most));
  const rough = (most - least > 1e-9 * size ? most - least : size || 1) / BINS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
  const start = Math.floor(least / width) * width;
  return { start, width, count: Math.max(1, Math.ceil((most - start) / width - 1e-9)) };
}

/** A bin holds its lower edge, and the last holds its upper edge too. */
export const binOf = ({ start, width, count }: Bins, value: number): number =>
  Math.max(0, Math.min(count - 1, Math.floor((value - start) / width + 1e-9)));

export const edgeOf = ({ start, width }: Bins, bin: number): number =>
  Number((Math.round(start / width + bin) * width).toPrecision(12));

/** As "0.1 to 0.3", for the bins from `first` to `last`. */
export function describeBins(bins: Bins, first: number, last = first): string {
  const [low, high] = [edgeOf(bins, first), edgeOf(bins, bins.isWhole ? last : last + 1)];
  return low === high ? String(low) : `${low} to ${high}`;
}

export function countsIn(bins: Bins, values: readonly number[]): number[] {
  const counts = new Array<number>(bins.count).fill(0);
  for (const value of values) counts[binOf(bins, value)]++;
  return counts;
}

/** The measurements of a test's set, and of the one that it compares with. */
export function seriesOf(
  { set, against }: BehaviourTest,
  result?: CheckResult,
): { title: string; members: Measurement[] }[] {
  const all = detailsOf(result)?.measurements ?? [];
  const own = { title: set, members: all.filter(({ isAgainst }) => !isAgainst) };
  return against === undefined ? [own] : [own, { title: against, members: all.filter(({ isAgainst }) => isAgainst) }];
}

/** One set of bins for all versions. Changes are seen against 0, however far from it they all lie. */
export function binsOf(test: BehaviourTest, results: readonly (CheckResult | undefined)[]): Bins {
  const values = results.flatMap((result) => detailsOf(result)?.measurements.map(plottedValue) ?? []);
  return binsFor(test.transform === undefined ? values : [0, ...values]);
}
