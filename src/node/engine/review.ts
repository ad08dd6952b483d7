import { randomUUID } from 'node:crypto';
import { parseBudget } from '../../core/base/command-line';
import { lookUp, parseJson, validate, type Place } from '../../core/base/errors';
import type { Interval } from '../../core/base/statistics';
import { crashedIds } from '../../core/review/changes/history';
import { answerSchema, type Answer } from '../../core/review/log/entries';
import type { StrategyView } from '../../core/review/risk/overview';
import { rankRegions, summaryOf, type RegionSummary } from '../../core/review/risk/regions';
import type { ReviewOptions, ReviewRequest, ReviewSnapshot } from '../../core/review/session/views';
import { defaultStrategyName, isResearchStrategy, STRATEGIES } from '../../core/strategies';
import { withoutNulls } from '../files/lines';
import type { Engine } from './engine';
import { ask, leadsOf, startRun } from './position';
import { snapshotOf } from './snapshot';

type NewRun = Partial<ReviewOptions> & { request?: ReviewRequest };

/** What a program needs to be the reviewer. */
type Turn = { id: string; cost: number; why: string; done?: undefined } | { done: NonNullable<ReviewSnapshot['done']> };

/** The part of a split that this reviewer's last run took. Going on without it would repeat the others' work. */
function splitInForce({ reviewed, log, lastRun }: Engine): string | undefined {
  const last = reviewed.state.answers.findLast(
    ({ reviewer, selection, scope }) => reviewer === log.reviewer && selection.strategy && !scope,
  );
  return lastRun && !(last && Date.parse(last.at) > lastRun.startedAt) ? lastRun.split : last?.split;
}

async function startReview(engine: Engine, { request, run = randomUUID(), ...options }: NewRun): Promise<void> {
  await startRun(engine, { ...options, run });
  if (!options.scope) engine.lastRun = { split: options.split, startedAt: Date.now() };
  await ask(engine, request);
}

export const listStrategies = (): { name: string; description: string; isResearch: boolean }[] =>
  Object.entries(STRATEGIES).map(([name, { description }]) => ({
    name,
    description,
    isResearch: isResearchStrategy(name),
  }));

/** Finds the mistakes that can be reported before a large corpus is read. */
export function checkReviewOptions({ strategy, budget }: Partial<ReviewOptions>): void {
  if (strategy !== undefined) lookUp(STRATEGIES, strategy, 'strategy');
  if (budget !== undefined) parseBudget(budget);
}

export const reviewApi = {
  strategies: ({ corpus }: Engine): StrategyView[] =>
    Object.entries(STRATEGIES).map(([name, kind]) => ({
      name,
      description: kind.description,
      isDefault: name === defaultStrategyName(corpus),
      lacks: kind.lacks?.(corpus),
    })),

  startReview,

  splitInForce,

  /**
   * Goes on with the run under way, and with the request or else the strategy's choice. A new run, with this budget,
   * takes the place of one that covers only a set, or that is spent and has nothing to show.
   */
  async continueReview(engine: Engine, { budget, request }: Pick<NewRun, 'budget' | 'request'>): Promise<void> {
    const options = engine.review?.options;
    if (!options || options.scope) await startRun(engine, { run: randomUUID(), budget, split: splitInForce(engine) });
    if (request?.kind === 'chosen' && crashedIds(engine.corpus).has(request.ids[0])) {
      engine.review!.crash = request.ids[0];
      return;
    }
    await ask(engine, request);
    if (request || engine.review!.options !== options) return;
    const { session } = engine;
    session.renewLeads(await leadsOf(engine, session.reviewed, options));
    if (session.step().done) await startReview(engine, { ...options, budget, run: undefined });
  },

  /** Starts another run like the one under way. Without `change`, it has the same budget. */
  reviewMore: (engine: Engine, change: Pick<NewRun, 'budget'>): Promise<void> =>
    startReview(engine, { ...engine.session.options, ...change, run: undefined }),

  /** Queues the executions most like this one, after it. */
  moreLikeThis: (engine: Engine, { id }: { id: string }): Promise<void> => ask(engine, { kind: 'similar', id }),

  leaveCrash({ review }: Engine): void {
    if (review) review.crash = undefined;
  },

  /** Returns once the answer is on disk. `place` is where it was read from, for an error. */
  answer({ session }: Engine, { answer, ms, place }: { answer: Answer; ms?: number; place?: Place }): void {
    session.answer(validate(answerSchema, answer, place), ms, place);
  },

  /** An answer as a program wrote it, in JSON. */
  answerInJson(engine: Engine, { text, ms, place }: { text: string; ms: number; place: Place }): void {
    reviewApi.answer(engine, { answer: withoutNulls(parseJson(text, place)) as Answer, ms, place });
  },

  /** Those of the set, where the review covers only one. */
  reviewRegions: ({ session }: Engine): RegionSummary[] => rankRegions(session.reviewed, session.use).map(summaryOf),

  reviewSnapshot: ({ session }: Engine): ReviewSnapshot => snapshotOf(session),

  nextTurn({ session }: Engine): Turn {
    const { offer, done } = session.step();
    const { executions, costs } = session.reviewed.corpus;
    return done ? { done } : { id: executions[offer.index].id, cost: costs[offer.index], why: offer.why };
  },

  reviewEstimate({ session }: Engine): { risk: Interval; accuracy?: Interval } {
    const { risk, accuracy } = session.assessment();
    return { risk, accuracy };
  },

  advice: ({ session }: Engine): string => session.advice(),
};
