import type { Interval } from '../../base/statistics';
import type { ProfileKind } from '../../corpus/profile-key';
import type { Comparison, ExecutionView, Highlight } from '../../corpus/views';
import type { Vocabulary } from '../log/complete-answer';
import type { BudgetView } from './budget';
import type { Bookmark } from './out-of-turn';

/** Plain data: starting a review again with the same options and `run` carries on where it stopped. */
export interface ReviewOptions {
  /** Names this run in the log. A budget counts one run alone. */
  run: string;
  strategy?: string;
  /** `10%`, `30m` or `100`. Without one, the review goes on until nothing is left. */
  budget?: string;
  seed?: number;
  linkage?: string;
  profile?: ProfileKind;
  /** `2/3`: take only the second of three reviewers' shares of the executions and of the budget. */
  split?: string;
  /** Review only these executions, as a corpus of their own. */
  scope?: { name: string; ids: string[] };
}

export interface OfferView {
  execution: ExecutionView;
  why: string;
  highlights: Highlight[];
  comparison?: Comparison;
  /** What the failure form starts with, where the execution is expected to belong to a region. */
  expectedSymptoms?: readonly string[];
}

/** All that the review page needs to draw itself. */
export interface ReviewSnapshot extends Vocabulary {
  strategy: string;
  scope?: string;
  /** The reviewer's part of a split, such as `2/3`. */
  split?: string;
  /** Whether the offer comes out of turn, because the reviewer asked. */
  isAsked: boolean;
  /** Exactly one of `offer` and `done` is there. */
  offer?: OfferView;
  done?: 'budget' | 'exhausted';
  budget: BudgetView;
  /** The budget as it was given, such as `10%`. */
  limit?: string;
  /** Verdicts given in this run. */
  reviews: number;
  risk: Interval;
  accuracy?: Interval;
  /** Whether to go on, in plain words. */
  advice: string;
  canUndo: boolean;
}

/** Executions that the reviewer asks for. Where `ids` is optional, the engine fills it in to keep what it found. */
export type ReviewRequest =
  | { kind: 'chosen'; ids: string[]; settles?: boolean }
  | { kind: 'similar'; id: string; ids?: string[] }
  /** The changed executions: all of them, or the group of `id`, with that one first. */
  | { kind: 'changes'; id?: string; ids?: string[] }
  /** Violations of a check. With no ids, all that have no verdict. */
  | { kind: 'violations'; name: string; ids?: string[] }
  /** One region's failures, or every region's by falling risk. */
  | { kind: 'debug'; symptoms?: readonly string[] };

/** Where a review stands. With the corpus and the log, this plain data gives all that is on the screen. */
export interface ReviewPosition {
  options: ReviewOptions;
  request?: ReviewRequest;
  bookmark?: Bookmark;
  /** The id of a crash that is being looked at, in front of the review. */
  crash?: string;
}
