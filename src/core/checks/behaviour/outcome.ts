import { formatNumber, formatShare } from '../../format';
import type { CheckResult } from '../result';
import { binsFor, type Bins } from './histogram';
import type { BehaviourTest } from './settings';
import type { Effect } from './statistics';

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
