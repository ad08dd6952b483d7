import { formatNumber, formatShare } from '../base/format';
import type { Effect } from '../base/statistics';
import type { BehaviourTest } from '../settings/checks';
import type { CheckResult } from './result';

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

export const formatSigned = (value: number): string => `${value > 0 ? '+' : ''}${formatNumber(value + 0)}`;

export const formatEffect = ({ expect }: BehaviourTest, value: number): string =>
  expect === 'output' ? formatShare(value) : formatSigned(value);

export function describeTTest({ tTest }: Effect): string | undefined {
  if (!tTest) return undefined;
  const { t, df, p, cohensD } = tTest;
  const chance = p < 0.001 ? '< 0.001' : `= ${formatNumber(p)}`;
  return `Cohen's d = ${formatNumber(cohensD)}, t(${formatNumber(df)}) = ${formatNumber(t)}, p ${chance}`;
}
