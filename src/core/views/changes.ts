import type { Interval } from '../risk/interval';

/** Executions that changed in the same way, had the same verdict or none, and have none now. */
export interface ChangeGroupView {
  /** The kind of change, in words. */
  kind: string;
  /** Their verdict before the change, in words. */
  before: string;
  /** The risk if they all fail. */
  stake: number;
  /** By rising cost. */
  ids: string[];
  /** They take no verdict. Their crash groups can be accepted. */
  crashed?: boolean;
}

export interface ChangesView {
  /** Riskiest first. */
  groups: ChangeGroupView[];
  risk: Interval;
  riskBefore?: Interval;
}
