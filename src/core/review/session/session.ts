import { parseBudget, type Budget } from '../../base/command-line';
import { InputError, type Place } from '../../base/errors';
import { seededRandom } from '../../base/random';
import { inShard, parseShard } from '../../base/shard';
import { defaultStrategyName } from '../../strategies';
import type { Choice, Strategy } from '../../strategies/common/strategy';
import type { Answer, VerdictEntry } from '../log/entries';
import { DEFAULT_SEED, type ReviewedCorpus, type StrategyUse } from '../log/reviewed-corpus';
import { assess, type Assessment } from '../risk/assessment';
import { stoppingAdvice } from './advice';
import { describeBudget, NO_BUDGET, paceOf, spendingOf, type BudgetView, type Pace, type Spending } from './budget';
import { nextInDoubt, type Lead } from './leads';
import { OutOfTurn, type Bookmark, type Offer } from './out-of-turn';
import type { ReviewOptions } from './views';

type Step =
  | { offer: Offer; isAsked?: boolean; done?: undefined }
  | { offer?: undefined; isAsked?: undefined; done: 'budget' | 'exhausted' };

/** The move of a request's first execution where that is the one on offer, which then stays as it was offered. */
export const STAYING_MOVE = 'staying';

const offerOfLead = ({ move, probability, ...lead }: Lead): Offer => ({ ...lead, selection: { move, probability } });

/** One run of reviewing. What it has spent and skipped is in the log, so the same options resume it. */
export class ReviewSession {
  readonly use: StrategyUse;
  private readonly budget: Budget;
  private readonly parts: number;
  /** 1 for the executions in this reviewer's part of a split. */
  private readonly own: Uint8Array;
  private outOfTurn: OutOfTurn;
  /** What `step` gave last, which is what an answer is for. */
  private offered?: Step & { offer: Offer };
  private lastUndo?: string;
  /** Kept until it is answered, so that steering cannot drop a random draw that the reviewer dislikes. */
  private pending?: Offer;
  /** Each as it was offered, so that it comes back the same after an undo. */
  private readonly answered = new Map<number, Offer>();

  constructor(
    readonly reviewed: ReviewedCorpus,
    readonly options: ReviewOptions,
    private leads: readonly Lead[] = [],
  ) {
    const { corpus } = reviewed;
    const part = options.split === undefined ? undefined : parseShard(options.split);
    const parts = part?.count ?? 1;
    const { unit, limit } = options.budget === undefined ? NO_BUDGET : parseBudget(options.budget);
    this.parts = parts;
    this.outOfTurn = new OutOfTurn(reviewed, options.run, [].values());
    this.budget = { unit, limit: unit === 'count' ? Math.ceil(limit / parts) : limit / parts };
    this.own = Uint8Array.from(corpus.executions, ({ id }) => Number(inShard(id, part)));
    const plannedReviews = { count: limit, share: Math.ceil(limit * corpus.size), ms: Infinity }[unit];
    this.use = {
      name: options.strategy ?? defaultStrategyName(corpus),
      setup: {
        seed: options.seed ?? DEFAULT_SEED,
        linkage: options.linkage,
        profile: options.profile,
        plannedReviews: Number.isFinite(plannedReviews) ? plannedReviews : undefined,
      },
    };
    // A strategy that does not suit the corpus is refused before the first offer.
    reviewed.model(this.use);
  }

  get strategy(): Strategy {
    return this.reviewed.model(this.use);
  }

  get bookmark(): Bookmark {
    return this.outOfTurn.bookmark;
  }

  /** What to review now. It stays the same until it is answered. */
  step(): Step {
    const { state, log } = this.reviewed;
    const undo = log.entries.findLast(({ kind, reviewer }) => kind === 'undo' && reviewer === log.reviewer)?.entry;
    // What was on offer may have followed from the action that is gone.
    if (undo !== this.lastUndo) this.offered = this.pending = undefined;
    this.lastUndo = undo;
    // Someone else's verdict does not take away what this reviewer is reading. If they differ, that is a disagreement.
    const judge = this.offered && state.verdicts.get(this.offered.offer.index)?.entry.reviewer;
    if (judge !== undefined && judge !== log.reviewer) return this.offered!;
    this.offered = undefined;
    const asked = this.outOfTurn.next();
    if (asked) return (this.offered = { offer: 'takenBack' in asked ? this.offerAgain(asked) : asked, isAsked: true });
    const open = this.open();
    if (!open.includes(1)) return { done: 'exhausted' };
    if (this.spending()[this.budget.unit] >= this.budget.limit) return { done: 'budget' };
    if (!this.pending || !open[this.pending.index]) this.pending = this.choose(open);
    return (this.offered = { offer: this.pending });
  }

  /** An answer names its execution, so that a late key press cannot land on the next one. */
  answer(answer: Answer, ms?: number, place?: Place): void {
    // Another process may have judged this execution meanwhile. The answer is kept all the same.
    const { offer } = this.offered ?? this.step();
    const { executions, indexOf } = this.reviewed.corpus;
    if (!offer || indexOf.get(answer.id) !== offer.index) {
      const expected = offer ? `"${executions[offer.index].id}" is` : 'nothing is';
      throw new InputError(`the answer is for "${answer.id}", but ${expected} under review`, place);
    }
    const { selection, settles } = offer;
    const circumstances = {
      selection,
      settles,
      setup: selection.strategy === undefined ? undefined : this.use.setup,
      ms: ms === undefined ? undefined : Math.round(ms),
      run: this.options.run,
      split: this.options.split,
    };
    // Moving on from an execution that has a verdict leaves it as it is.
    const movesOn = answer.verdict === 'skip' && this.reviewed.state.verdicts.has(offer.index);
    if (movesOn) this.outOfTurn.moveOn(answer.id);
    else this.reviewed.record([{ answer, circumstances, place }]);
    this.answered.set(offer.index, offer);
    this.offered = undefined;
    if (this.pending?.index === offer.index) this.pending = undefined;
  }

  /** Takes back the reviewer's last action if it was to move on from an execution that has a verdict, and gives the id. */
  takeBackMove(): string | undefined {
    this.offered = undefined;
    return this.outOfTurn.takeBackMove();
  }

  /** Puts executions ahead of the strategy's, in place of any asked for before. One with a verdict can take a new one. */
  request(leads: Iterable<Lead>, bookmark?: Bookmark): void {
    const { offered, pending } = this;
    function* offers(): Generator<Offer> {
      for (const lead of leads) {
        if (lead.move === STAYING_MOVE && lead.index === offered?.offer.index) yield offered.offer;
        else yield { ...offerOfLead(lead), ...(lead.index === pending?.index && { selection: pending.selection }) };
      }
    }
    this.outOfTurn = new OutOfTurn(this.reviewed, this.options.run, offers(), bookmark);
    this.offered = undefined;
  }

  /** Takes up leads that have turned up since the run began, such as a check's violations. */
  renewLeads(leads: readonly Lead[]): void {
    const known = new Set(this.leads.map(({ index }) => index));
    if (leads.some(({ index }) => !known.has(index))) this.pending = undefined;
    this.leads = leads;
  }

  /** 1 for each execution that may be offered. Those skipped in an earlier run come when no other is left. */
  open(): Uint8Array {
    const { verdicts, skips } = this.reviewed.state;
    const open = this.own.slice();
    for (const index of verdicts.keys()) open[index] = 0;
    for (const index of skips.keys()) open[index] = 0;
    if (open.includes(1)) return open;
    for (const [index, { run }] of skips)
      if (run !== this.options.run && !verdicts.has(index)) open[index] = this.own[index];
    return open;
  }

  spending(): Spending {
    return this.figures().spending;
  }

  assessment(): Assessment {
    return assess(this.reviewed, this.use);
  }

  budgetView(): BudgetView {
    return describeBudget(this.budget, this.spending(), this.figures().pace, this.reviewed.corpus.totalCost);
  }

  advice(): string {
    return stoppingAdvice(this.reviewed, this.use, this.figures().pace);
  }

  private offerAgain({ takenBack, index }: { takenBack: VerdictEntry; index: number }): Offer {
    const selection = takenBack.scope === this.reviewed.scope ? takenBack.selection : { move: 'chosen' };
    const lead = this.leads.find((one) => one.index === index);
    return this.answered.get(index) ?? { ...lead, index, why: 'You took back your answer on it.', selection };
  }

  /** A snapshot asks for these several times, so they are kept until the next answer. */
  private figures(): { pace: Pace; spending: Spending } {
    return this.reviewed.state.kept(this, () => {
      const pace = paceOf(this.reviewed);
      return {
        pace,
        spending: spendingOf(this.reviewed, this.options.run, this.budget.unit === 'ms' ? pace : undefined),
      };
    });
  }

  private choose(open: Uint8Array): Offer {
    const lead = this.leads.find(({ index, isDue }) => open[index] && (isDue?.() ?? true));
    const { verdicts, skips, former } = this.reviewed.state;
    if (lead && former.has(lead.index)) return offerOfLead(lead);
    const random = seededRandom(this.use.setup.seed, verdicts.size + skips.size);
    const inDoubt = nextInDoubt(this.reviewed, this.assessment(), open, random);
    if (inDoubt) {
      const known = this.leads.find(({ index }) => index === inDoubt.index);
      return offerOfLead({ ...known, ...inDoubt, why: known ? `${known.why} ${inDoubt.why}` : inDoubt.why });
    }
    if (lead) return offerOfLead(lead);
    const { index, why, move, probability }: Choice = this.strategy.next(open, random, [...skips.keys()]);
    // Parts are drawn by hash, so a draw within one part is that much rarer a draw from the whole.
    const selection = { strategy: this.use.name, move, probability: probability && probability / this.parts };
    return { index, why, selection };
  }
}
