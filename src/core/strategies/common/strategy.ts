import type { Random } from '../../base/random';
import type { Interval } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import type { ProfileKind } from '../../corpus/profile-key';
import type { Highlight } from '../../corpus/views';
import type { Settings } from '../../settings/settings';

/** How an execution came to be reviewed. It is logged, so it holds none of the execution's content. */
export interface Selection {
  /** The strategy that chose it. Absent when it came out of turn. */
  strategy?: string;
  /** A strategy's own word (survey, hunt, pursue), or why it came out of turn (chosen, similar, changed). */
  move: string;
  /** The chance that this draw had, among the executions then open. Only a random draw has one. */
  probability?: number;
}

/** The move of a random draw that brings changed or new executions up to their share of a strategy's choices. */
export const SAMPLE_MOVE = 'sample';

export interface Choice extends Omit<Selection, 'strategy'> {
  index: number;
  /** One sentence for the reviewer. */
  why: string;
}

/** The verdict that stands on an execution. A strategy sees each execution at most once. */
export interface BareVerdict {
  index: number;
  failed: boolean;
  unsure: boolean;
  /** Sorted, and empty for a pass. */
  symptoms: readonly string[];
  /** 0 for a pass. */
  loss: number;
  /** A prediction's true label, where it is known. */
  label?: string;
  selection: Selection;
}

export interface RegionEstimate {
  /** Sorted. */
  symptoms: readonly string[];
  /** Confirmed and estimated failures together, copies included. */
  failures: number;
  risk: Interval;
  /** The executions not yet reviewed that may belong here. */
  likely: { index: number; chance: number }[];
}

/** What some more reviewing would buy. */
export interface Outlook {
  newSymptomChance: number;
  /** The share by which the interval is expected to narrow. */
  narrowing: number;
}

export interface Estimator {
  /** Its risk and regions are of what the `matches` do not already account for, so the two add up. */
  readonly leavesOutMatches?: boolean;
  /** Resuming and undo replay every verdict into a new strategy, so this must be cheap. */
  addVerdict(verdict: BareVerdict): void;
  /** Expected loss per execution. */
  risk(): Interval;
  /** One for each confirmed set of symptoms, in any order. */
  regions(): RegionEstimate[];
  /** For a classifier. */
  accuracy?(): Interval;
  classAccuracy?(): { label: string; accuracy: Interval }[];
  outlook?(moreCost: number): Outlook;
  /** Verdicts that later evidence contradicts. */
  doubts?(): { index: number; why: string }[];
}

export interface Strategy extends Estimator {
  /**
   * Chooses among the executions whose `open` is 1, of which there is at least one. The choice follows from the
   * verdicts and these arguments alone: it may be skipped, or asked for again after a reload.
   */
  next(open: Uint8Array, random: Random, skipped?: readonly number[]): Choice;
  /** The unusual parts of an execution. */
  highlights?(index: number): Highlight[];
}

export interface StrategyOptions {
  seed: number;
  linkage?: string;
  profile?: ProfileKind;
  /** About how many reviews the budget allows, for strategies that choose a whole subset at once. */
  plannedReviews?: number;
  /** What signatures found in executions that nobody has read. They stay open, since they may show other symptoms. */
  matches?: readonly Pick<BareVerdict, 'index' | 'symptoms' | 'loss'>[];
}

export interface StrategyKind {
  description: string;
  /** What the corpus lacks for this strategy, if anything, as in "needs probabilities". */
  lacks?(corpus: Corpus): string | undefined;
  /** Called again after each undo: keep the analysis of a corpus with `memoize`. */
  create(corpus: Corpus, settings: Settings, options: StrategyOptions): Strategy;
}
