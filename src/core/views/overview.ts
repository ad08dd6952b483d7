import type { Interval } from '../risk/interval';
import type { VerdictView } from './execution';

export interface RegionSummary {
  symptoms: readonly string[];
  severity: string;
  risk: Interval;
  /** Confirmed, machine-checked and estimated failures together, copies included. */
  estimatedFailures: number;
  confirmedCount: number;
  /** Matched by a signature, and read by nobody. */
  machineCheckedCount: number;
  /** Failures whose output has since changed. They count as still failing until they are reviewed again. */
  changedCount: number;
  /** Failures that now crash. They count as still failing until the crash is mended or accepted. */
  crashingCount: number;
  status: 'open' | 'fixed' | 'regressed';
  /** The reason why it was accepted, while the acceptance covers all of its failures. */
  accepted?: string;
}

/** Each list is in order of rising review cost. */
export interface RegionMembers {
  confirmed: string[];
  machineChecked: string[];
  changed: string[];
  crashing: string[];
  likely: { id: string; chance: number }[];
}

export interface CrashGroupView {
  cause: string;
  /** Smallest input first. */
  ids: string[];
  accepted?: string;
}

export interface Overview {
  /** Crashes and copies included. */
  executions: number;
  /** Executions that have a reviewer's verdict, copies included. */
  reviewed: number;
  crashed: number;
  /** Executions whose verdict no longer stands, because their input or output changed. */
  changed: number;
  /** Changed and new executions that no verdict vouches for until more of them are sampled. */
  unvouched: number;
  /** The share of the whole review cost that those verdicts cover. */
  reviewedCostShare: number;
  isClassifier: boolean;
  /** The strategy whose estimate this is. */
  strategy: string;
  risk: Interval;
  accuracy?: Interval;
  /** By falling risk. */
  regions: RegionSummary[];
  crashGroups: CrashGroupView[];
  /** Verdicts worth a second look. */
  doubts: { id: string; why: string }[];
  /** Executions on which reviewers differ. The more severe verdict counts until one is settled. */
  disagreements: { id: string; verdicts: VerdictView[] }[];
  /** What was passed over while reading, such as a torn line in a log. */
  warnings: string[];
  /** Changes when the executions or the settings do. */
  stamp: string;
}

export interface StrategyView {
  name: string;
  description: string;
  isDefault: boolean;
  /** Why it cannot be used on this corpus. */
  lacks?: string;
}
