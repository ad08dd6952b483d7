import { groupBy } from '../../base/collections';
import type { Selection } from '../../strategies/common/strategy';
import { actionOf, type LogEntry, type VerdictEntry } from '../log/entries';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import { findSeen } from '../log/seen';
import type { Lead } from './leads';

export interface Offer extends Omit<Lead, 'move' | 'probability'> {
  selection: Selection;
}

/** How far a request has got. The log tells the rest, so an undo counts wherever it was made. */
export interface Bookmark {
  /** How many entries the reviewer had logged when they made the request. */
  since: number;
  /** Skips of executions that have a verdict. They are not logged, so each notes the reviewer's entry before it. */
  movedOn: { id: string; after?: string }[];
  /** The last of those skips that was taken back, with how many entries the reviewer had logged by then. */
  movedBack?: { id: string; at: number };
}

/** What comes before all else, even past the budget: answers that were taken back, and then what was asked for. */
export class OutOfTurn {
  readonly bookmark: Bookmark;
  private readonly drawn: Offer[] = [];
  private readonly wasJudged: ReadonlySet<number>;

  /** `asked` is read one at a time, so that each can follow from the verdicts before it. */
  constructor(
    private readonly reviewed: ReviewedCorpus,
    private readonly run: string,
    private readonly asked: Iterator<Offer>,
    bookmark?: Bookmark,
  ) {
    this.bookmark = bookmark ?? { since: this.ownEntries().length, movedOn: [] };
    this.wasJudged = new Set(reviewed.state.verdicts.keys());
  }

  /** An answer that was taken back, or the next execution that was asked for. */
  next(): { takenBack: VerdictEntry; index: number } | Offer | undefined {
    const { corpus, state } = this.reviewed;
    const own = this.ownEntries();
    const answered = new Set(this.bookmark.movedOn.map(({ id }) => corpus.indexOf.get(id)));
    const { movedBack } = this.bookmark;
    const first = movedBack?.at === own.length ? corpus.indexOf.get(movedBack.id) : undefined;
    const comesLater = (index: number): boolean => first !== undefined && first !== index && !answered.has(first);
    const undone = new Set<string>();
    let actions: Map<string, LogEntry[]> | undefined;
    for (const entry of own.slice(this.bookmark.since).reverse()) {
      if (entry.kind === 'verdict' && entry.run === this.run && !undone.has(actionOf(entry)))
        answered.add(corpus.indexOf.get(entry.id));
      if (entry.kind !== 'undo') continue;
      undone.add(entry.target);
      const [target] = (actions ??= groupBy(own, actionOf)).get(entry.target) ?? [];
      if (target?.kind !== 'verdict' || target.run === undefined) continue;
      const index = findSeen(corpus, target);
      const isJudgedSince = (state.verdicts.get(index!)?.entry.at ?? '') > entry.at;
      if (index !== undefined && !answered.has(index) && !isJudgedSince && !comesLater(index))
        return { takenBack: target, index };
    }
    for (let position = 0; ; position++) {
      if (position === this.drawn.length) {
        const { done, value } = this.asked.next();
        if (done) return undefined;
        this.drawn.push(value);
      }
      // What got a verdict while it waited, from its group or another window, is not asked for again.
      const offer = this.drawn[position];
      if (!answered.has(offer.index) && (this.wasJudged.has(offer.index) || !state.verdicts.has(offer.index)))
        return offer;
    }
  }

  moveOn(id: string): void {
    this.bookmark.movedOn.push({ id, after: this.reviewed.lastOwnEntry()?.entry });
  }

  /** Takes back the reviewer's last action if it was to move on, and gives the id. */
  takeBackMove(): string | undefined {
    const { movedOn } = this.bookmark;
    if (movedOn.length === 0 || movedOn.at(-1)!.after !== this.reviewed.lastOwnEntry()?.entry) return undefined;
    this.bookmark.movedBack = { id: movedOn.pop()!.id, at: this.ownEntries().length };
    return this.bookmark.movedBack.id;
  }

  private ownEntries(): LogEntry[] {
    const { entries, reviewer } = this.reviewed.log;
    return entries.filter((entry) => entry.reviewer === reviewer);
  }
}
