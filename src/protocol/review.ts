import { plural } from '../core/base/format';
import type { Interval } from '../core/base/statistics';
import type { Side } from '../core/corpus/corpus';
import type { ExecutionView } from '../core/corpus/views';
import type { ChangeGroupView } from '../core/review/changes/change-groups';
import type { Answer } from '../core/review/log/entries';
import type { ReviewSnapshot } from '../core/review/session/views';
import type { Packed } from './channel';

export { PROFILE_KINDS } from '../core/corpus/profile-key';

/** How the reviewer likes to see things. It holds for every corpus. */
export interface Preferences {
  diff: boolean;
  rendered: boolean;
  wrap: boolean;
  whitespace: boolean;
}

export const DEFAULT_PREFERENCES: Preferences = { diff: true, rendered: true, wrap: true, whitespace: false };

export interface ReviewScreen {
  /** Rises whenever there is something new to look at. An answer to an earlier turn is dropped. */
  turn: number;
  corpus: string;
  /** Exactly one of `snapshot` and `crash` is there. */
  snapshot?: ReviewSnapshot;
  crash?: ExecutionView;
}

export type PackedScreen = Omit<ReviewScreen, 'snapshot' | 'crash'> & {
  snapshot?: Packed<ReviewSnapshot>;
  crash?: Packed<ExecutionView>;
};

/** What the review page may ask of the extension. Each change comes back through `show`. */
export interface ReviewPageHost {
  /** `focused` says whether the page is the active editor. */
  load(): { preferences: Preferences; focused: boolean };
  refresh(): Promise<void>;
  answer(turn: number, answer: Answer): Promise<void>;
  /** Says what it took back. */
  undo(): Promise<string>;
  moreLikeThis(id: string): Promise<void>;
  leaveCrash(): Promise<void>;
  /** Starts another run, with the same budget or one that the editor asks for. */
  reviewMore(budget: 'same' | 'ask'): Promise<void>;
  openInEditor(what: Side | 'diff' | 'comparison'): Promise<void>;
  showDashboard(): Promise<void>;
  exportReport(): Promise<void>;
  prefer(preferences: Preferences): Promise<void>;
}

export interface ReviewPageView {
  show(screen: PackedScreen): void;
  /** After a quick pick closes, the editor can leave the focus on the frame around the page. */
  takeFocus(): void;
}

export interface ChangesView {
  /** Riskiest first. */
  groups: ChangeGroupView[];
  risk: Interval;
  riskBefore?: Interval;
}

export const describeSaved = (executions: number): string => `Saved the verdict on ${plural(executions, 'execution')}.`;
