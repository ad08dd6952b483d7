import type { Interval } from '../risk/interval';

/** The estimate as it stood after some of the verdicts. */
export interface HistoryPoint {
  reviews: number;
  costShare: number;
  risk: Interval;
}

/** A node of the cluster tree. */
export interface ClusterView {
  node: number;
  /** Executions under it, copies included. */
  size: number;
  passes: number;
  failures: number;
  /** The symptoms of its majority label. Empty where that is a pass. */
  symptoms: readonly string[];
  /** The lower bound on the majority label's share. */
  purity: number;
  /** What its executions cover that most others do not. */
  traits: string[];
}

/** As many clusters as fit on one screen. */
export interface ClusterScreen {
  /** Largest first. */
  parts: ClusterView[];
  /** The clusters that are left for later screens, and their executions. */
  rest?: { count: number; size: number };
}

export interface ClusterDetail extends ClusterView {
  /** A few large clusters that partition it, to click further into. Empty for a leaf. */
  parts: ClusterView[];
  /** Reviewed members first, then by rising cost. At most 200. */
  members: { id: string; verdict?: 'pass' | 'fail' }[];
}
