import { formatNumber, formatShare } from '../base/format';
import type { Effect } from '../base/statistics';
import type { BehaviourTest } from '../settings/checks';
import type { CheckResult } from './result';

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

export interface Measurement {
  id: string;
  /** For an output test of a label, the label's probability where the model gives one. */
  value: number;
  /** The value for the transformed input. */
  after?: number;
  /** It belongs to the set that the test compares with. */
  isAgainst?: boolean;
  /** Taken alone, it breaks the test's rule. */
  breaks?: boolean;
}

/** A behaviour test's `details` in its result. */
export interface BehaviourDetails {
  measurements: Measurement[];
  effect?: Effect;
  /** Changes when the members of the test's sets do. */
  setsStamp: number;
}

export const detailsOf = (result?: CheckResult): BehaviourDetails | undefined =>
  result?.details as BehaviourDetails | undefined;

/** What a histogram shows of an example: its value, or its change. */
export const plottedValue = ({ value, after }: Measurement): number => (after === undefined ? value : after - value);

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

export const formatSigned = (value: number): string => `${value > 0 ? '+' : ''}${formatNumber(value + 0)}`;

export const formatEffect = ({ expect }: BehaviourTest, value: number): string =>
  expect === 'output' ? formatShare(value) : formatSigned(value);

export function describeTTest({ tTest }: Effect): string | undefined {
  if (!tTest) return undefined;
  const { t, df, p, cohensD } = tTest;
  const chance = p < 0.001 ? '< 0.001' : `= ${formatNumber(p)}`;
  return `Cohen's d = ${formatNumber(cohensD)}, t(${formatNumber(df)}) = ${formatNumber(t)}, p ${chance}`;
}
