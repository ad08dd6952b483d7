import { hash } from 'node:crypto';
import { InputError, validate } from '../../core/base/errors';
import type { Comparison, ExecutionView } from '../../core/corpus/views';
import { answerSchema, type Answer } from '../../core/review/log/entries';
import type { StrategyView } from '../../core/review/risk/overview';
import { knownFailureLeads, type Lead } from '../../core/review/session/leads';
import { ReviewSession } from '../../core/review/session/session';
import { SIMILAR_EXECUTIONS, type ReviewOptions, type ReviewSnapshot } from '../../core/review/session/views';
import { defaultStrategyName, STRATEGIES } from '../../core/strategies';
import { pack, type Packed } from '../../protocol/channel';
import type { Engine } from './engine';
import { snapshotOf } from './snapshot';

/** Gives the executions that a review takes before it follows its strategy. */
type LeadSource = (engine: Engine, options: ReviewOptions) => Lead[] | Promise<Lead[]>;

const knownFailures: LeadSource = (engine) => knownFailureLeads(engine.corpus);

// Each of the rest is loaded only where it may have something to give, so that a review starts quickly.
const outdatedVerdicts: LeadSource = async (engine) =>
  engine.reviewed.state.awaiting().length > 0 ? (await import('./change-leads')).outdatedVerdicts(engine) : [];

const changedPredictions: LeadSource = async (engine, options) =>
  engine.corpus.isClassifier ? (await import('./predictions')).changedPredictions(engine, options) : [];

const checkViolations: LeadSource = async (engine) =>
  engine.settings.checks.length > 0 ? (await import('./checks')).checkViolations(engine) : [];

const LEAD_SOURCES: readonly LeadSource[] = [knownFailures, outdatedVerdicts, changedPredictions, checkViolations];

export async function startReview(engine: Engine, options: ReviewOptions): Promise<ReviewSession> {
  if (engine.corpus.size === 0)
    throw new InputError('every execution crashed, so there is no output to review. A report lists the causes');
  const reviewed = options.scope ? engine.scoped(options.scope) : engine.reviewed;
  engine.leads = (await Promise.all(LEAD_SOURCES.map((source) => source(engine, options)))).flat();
  return (engine.session = new ReviewSession(reviewed, options, engine.leadsWithin(reviewed, engine.leads)));
}

/** A snapshot for the page, and the little of it that the extension host needs. */
export interface ReviewReply {
  snapshot: Packed<ReviewSnapshot>;
  /** Of the execution on offer. There is none when the review is done. */
  id?: string;
  /** The same for as long as there is nothing new to look at. */
  sight: string;
  /** Whether the execution comes out of turn, because the reviewer asked. */
  isRequested: boolean;
  /** When it changes, the corpus was read again, and what the reviewer asked for is forgotten. */
  stamp: string;
}

function sightOf({ id, input, output, prediction }: Partial<ExecutionView> = {}, comparison?: Comparison): string {
  return hash('sha1', JSON.stringify([id, input, output, prediction, comparison]));
}

export function replyOf(snapshot: ReviewSnapshot, { activeSession, stamp }: Engine): ReviewReply {
  const { execution, comparison } = snapshot.offer ?? {};
  return {
    snapshot: pack(snapshot),
    id: execution?.id,
    sight: sightOf(execution, comparison),
    isRequested: activeSession.hasRequests,
    stamp,
  };
}

export const reviewApi = {
  strategies: ({ corpus }: Engine): StrategyView[] =>
    Object.entries(STRATEGIES).map(([name, kind]) => ({
      name,
      description: kind.description,
      isDefault: name === defaultStrategyName(corpus),
      lacks: kind.lacks?.(corpus),
    })),

  startReview: async (engine: Engine, options: ReviewOptions): Promise<ReviewSnapshot> =>
    snapshotOf(await startReview(engine, options)),

  reviewSnapshot: (engine: Engine): ReviewSnapshot => snapshotOf(engine.activeSession),

  /** Returns once the answer is on disk. */
  answer({ activeSession }: Engine, { answer, ms }: { answer: Answer; ms?: number }): ReviewSnapshot {
    activeSession.answer(validate(answerSchema, answer), ms);
    return snapshotOf(activeSession);
  },

  undo({ activeSession }: Engine): ReviewSnapshot {
    activeSession.undo();
    return snapshotOf(activeSession);
  },

  /** Reviews executions out of turn, or again. With no ids, goes back to the strategy's choice. */
  reviewOutOfTurn(engine: Engine, { ids, settles }: { ids: string[]; settles?: boolean }): ReviewSnapshot {
    const why = settles ? 'Reviewers disagree on it, and your verdict settles it.' : 'You chose it.';
    engine.request(ids.map((id) => ({ index: engine.reviewed.indexOf(id), move: 'chosen', why, settles })));
    return snapshotOf(engine.activeSession);
  },

  /** Queues the executions most like this one, after it if it is the one under review. */
  moreLikeThis(
    { activeSession }: Engine,
    { id, count = SIMILAR_EXECUTIONS }: { id: string; count?: number },
  ): ReviewSnapshot {
    const { reviewed } = activeSession;
    const index = reviewed.indexOf(id);
    const open = activeSession.open();
    open[index] = 0;
    const model = activeSession.strategy.similar
      ? activeSession.strategy
      : reviewed.model({ ...activeSession.use, name: defaultStrategyName(reviewed.corpus) });
    const similar = model.similar?.(index, open, count) ?? [];
    if (similar.length === 0) throw new InputError(`no unreviewed execution is like "${id}"`);
    activeSession.request(
      similar.map((other) => ({ index: other, move: 'similar', why: `You asked for more like ${id}.` })),
      { afterCurrent: activeSession.step().offer?.index === index },
    );
    return snapshotOf(activeSession);
  },
};
