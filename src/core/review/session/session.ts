import { InputError, type Place } from '../../base/errors';
import { seededRandom } from '../../base/random';
import { inShard, parseShard } from '../../base/shard';
import { defaultStrategyName } from '../../strategies';
import type { Choice, Selection, Strategy } from '../../strategies/common/strategy';
import type { Answer, VerdictEntry } from '../log/entries';
import { DEFAULT_SEED, type ReviewedCorpus, type StrategyUse } from '../log/reviewed-corpus';
import { describeEntry } from '../log/rewrite';
import { findSeen } from '../log/seen';
import type { ReviewState } from '../log/state';
import { assess, type Assessment } from '../risk/assessment';
import { stoppingAdvice } from './advice';
import {
  describeBudget,
  NO_BUDGET,
  paceOf,
  parseBudget,
  spendingOf,
  type Budget,
  type BudgetView,
  type Pace,
  type Spending,
} from './budget';
import { nextInDoubt, type Lead } from './leads';
import type { ReviewOptions } from './views';

interface Offer extends Omit<Lead, 'move' | 'probability'> {
  selection: Selection;
}

type Step = { offer: Offer; done?: undefined } | { offer?: undefined; done: 'budget' | 'exhausted' };

type Request = Offer & { wasOpen?: boolean };

const offerOfLead = ({ move, probability, ...lead }: Lead): Offer => ({ ...lead, selection: { move, probability } });

/** One run of reviewing. What it has spent and skipped is in the log, so the same options resume it. */
export class ReviewSession {
  readonly use: StrategyUse;
  private readonly budget: Budget;
  private readonly parts: number;
  /** 1 for the executions in this reviewer's part of a split. */
  private readonly own: Uint8Array;
  /** Asked for by the reviewer: they come before all else, even past the budget. */
  private requested: Request[] = [];
  /** Kept until it is answered, so that steering cannot drop a random draw that the reviewer dislikes. */
  private pending?: Offer;
  /** Supplies requests one at a time, so that each follows from the verdicts before it. */
  private source?: Iterator<Lead>;
  private lastAnswered: Offer[] = [];
  /** Skips of executions that have a verdict. They are not logged, so each notes the reviewer's entry before it. */
  private readonly movedOn: { offer: Offer; after?: string }[] = [];
  private counted?: { state: ReviewState; answers: number; pace: Pace; spending: Spending };

  constructor(
    readonly reviewed: ReviewedCorpus,
    readonly options: ReviewOptions,
    private readonly leads: readonly Lead[] = [],
  ) {
    const { corpus } = reviewed;
    const part = options.split === undefined ? undefined : parseShard(options.split);
    const parts = part?.count ?? 1;
    const { unit, limit } = options.budget === undefined ? NO_BUDGET : parseBudget(options.budget);
    this.parts = parts;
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

  get hasRequests(): boolean {
    return this.requested.length > 0;
  }

  /** What to review now. It stays the same until it is answered. */
  step(): Step {
    // What got a verdict while it waited, from its group or another window, is not asked for again.
    const { verdicts } = this.reviewed.state;
    while (this.requested[0]?.wasOpen && verdicts.has(this.requested[0].index)) this.requested.shift();
    const supplied = this.requested.length === 0 && this.source?.next();
    if (supplied && !supplied.done) this.requested.push(this.requestOf(supplied.value));
    if (this.requested.length > 0) return { offer: this.requested[0] };
    const open = this.open();
    if (!open.includes(1)) return { done: 'exhausted' };
    if (this.spending()[this.budget.unit] >= this.budget.limit) return { done: 'budget' };
    if (!this.pending || !open[this.pending.index]) this.pending = this.choose(open);
    return { offer: this.pending };
  }

  /** An answer names its execution, so that a late key press cannot land on the next one. */
  answer(answer: Answer, ms?: number, place?: Place): void {
    // Another process may have judged this execution meanwhile. The answer is kept all the same.
    const offer = this.requested[0] ?? this.pending ?? this.step().offer;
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
    };
    // Moving on from an execution that has a verdict leaves it as it is.
    const movesOn = answer.verdict === 'skip' && this.reviewed.state.verdicts.has(offer.index);
    if (movesOn) this.movedOn.push({ offer, after: this.reviewed.lastOwnEntry()?.entry });
    else this.reviewed.record([{ answer, circumstances, place }]);
    this.lastAnswered.push(offer);
    this.requested = this.requested.filter(({ index }) => index !== offer.index);
    if (this.pending?.index === offer.index) this.pending = undefined;
  }

  /** Takes back the reviewer's last action, and says which it was. If one answer, its execution is offered again. */
  undo(): string {
    const { reviewed } = this;
    const skip = this.movedOn.at(-1);
    if (skip && skip.after === reviewed.lastOwnEntry()?.entry) {
      this.movedOn.pop();
      this.requested.unshift({ ...skip.offer, wasOpen: false });
      return `the skip of ${reviewed.corpus.executions[skip.offer.index].id}`;
    }
    const { standing } = reviewed.state;
    const entry = reviewed.undo();
    this.pending = undefined;
    if (entry.kind === 'verdict' && entry.run !== undefined) this.offerAgain(entry);
    return describeEntry(entry, standing);
  }

  private offerAgain(entry: VerdictEntry): void {
    const index = findSeen(this.reviewed.corpus, entry);
    if (index === undefined) return;
    const offer = this.lastAnswered.findLast((earlier) => earlier.index === index);
    const selection = entry.scope === this.reviewed.scope ? entry.selection : { move: 'chosen' };
    this.requested.unshift({ index, why: 'You took back your answer on it.', selection, ...offer, wasOpen: false });
  }

  /** Puts executions ahead of the strategy's, in place of any asked for before. One with a verdict can take a new one. */
  request(leads: readonly Lead[], { afterCurrent = false } = {}): void {
    const current = afterCurrent ? this.step().offer : undefined;
    this.requested = leads.map((lead) => this.requestOf(lead));
    if (current) this.requested.unshift(current);
    else this.source = undefined;
  }

  requestFrom(source: Iterator<Lead>): void {
    this.request([]);
    this.source = source;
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

  private requestOf(lead: Lead): Request {
    const drawn = lead.index === this.pending?.index && { selection: this.pending.selection };
    return { ...offerOfLead(lead), ...drawn, wasOpen: !this.reviewed.state.verdicts.has(lead.index) };
  }

  /** A snapshot asks for these several times, so they are kept until the next answer. */
  private figures(): { pace: Pace; spending: Spending } {
    const { state } = this.reviewed;
    if (this.counted?.state !== state || this.counted.answers !== state.answers.length) {
      const pace = paceOf(this.reviewed);
      const spending = spendingOf(this.reviewed, this.options.run, this.budget.unit === 'ms' ? pace : undefined);
      this.counted = { state, answers: state.answers.length, pace, spending };
    }
    return this.counted;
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
