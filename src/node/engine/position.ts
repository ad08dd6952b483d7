import { nearest } from '../../core/analysis/similarity';
import { InputError } from '../../core/base/errors';
import type { ReviewedCorpus } from '../../core/review/log/reviewed-corpus';
import { knownFailureLeads, type Lead } from '../../core/review/session/leads';
import type { Bookmark } from '../../core/review/session/out-of-turn';
import { ReviewSession, STAYING_MOVE } from '../../core/review/session/session';
import type { ReviewOptions, ReviewPosition, ReviewRequest } from '../../core/review/session/views';
import type { Engine } from './engine';

const SIMILAR_EXECUTIONS = 5;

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

/** The sources index the whole corpus. These are their leads that lie in a part of it, as that part numbers them. */
export async function leadsOf(engine: Engine, { corpus }: ReviewedCorpus, options: ReviewOptions): Promise<Lead[]> {
  const leads = await Promise.all(LEAD_SOURCES.map((source) => source(engine, options)));
  return leads.flat().flatMap((lead) => {
    const index = corpus.indexOf.get(engine.corpus.executions[lead.index].id);
    return index === undefined ? [] : [{ ...lead, index }];
  });
}

function similarLeads({ session }: Engine, { id, ids }: { id: string; ids?: string[] }): Lead[] {
  const { reviewed } = session;
  const index = reviewed.indexOf(id);
  const similar =
    ids?.slice(1).map((one) => reviewed.indexOf(one)) ??
    nearest(reviewed.corpus, index, session.open(), SIMILAR_EXECUTIONS);
  if (similar.length === 0) throw new InputError(`no unreviewed execution is like "${id}"`);
  return [
    { index, move: STAYING_MOVE, why: 'You chose it.' },
    ...similar.map((other) => ({ index: other, move: 'similar', why: `You asked for more like ${id}.` })),
  ];
}

async function leadsAskedFor(engine: Engine, request: ReviewRequest): Promise<Iterable<Lead>> {
  switch (request.kind) {
    case 'chosen': {
      const { ids, settles } = request;
      const why = settles ? 'Reviewers disagree on it, and your verdict settles it.' : 'You chose it.';
      return ids.map((id) => ({ index: engine.session.reviewed.indexOf(id), move: 'chosen', why, settles }));
    }
    case 'similar':
      return similarLeads(engine, request);
    case 'changes':
      return (await import('./change-leads')).changesAskedFor(engine, request);
    case 'violations':
      return (await import('./checks')).violationsAskedFor(engine, request);
    case 'debug':
      return (await import('./debug')).failuresAskedFor(engine, request);
  }
}

/** Puts a request first in the review under way. With none, goes back to the strategy's choice. */
export async function ask(engine: Engine, request?: ReviewRequest, bookmark?: Bookmark): Promise<void> {
  const { session } = engine;
  const leads = request ? await leadsAskedFor(engine, request) : [];
  session.request(leads, bookmark);
  // Asked again after some verdicts, these would find other executions.
  const drifts = request && 'id' in request && request.id !== undefined;
  const idOf = ({ index }: Lead): string => session.reviewed.corpus.executions[index].id;
  const kept = drifts ? { ...request, ids: Array.from(leads, idOf) } : request;
  Object.assign(engine.review!, { request: kept, crash: undefined });
}

export async function startRun(engine: Engine, options: ReviewOptions): Promise<void> {
  const reviewed = options.scope ? engine.scoped(options.scope) : engine.reviewed;
  const session =
    engine.corpus.size === 0
      ? undefined
      : new ReviewSession(reviewed, options, await leadsOf(engine, reviewed, options));
  engine.review = { options, session, stamp: engine.stamp };
}

export function positionOf({ review }: Engine): ReviewPosition | undefined {
  return (
    review && {
      options: review.options,
      request: review.request,
      bookmark: review.session?.bookmark,
      crash: review.crash,
    }
  );
}

/** Takes up a position on the corpus as it is now, as far as that still has what the position names. */
export async function restore(engine: Engine, { options, request, bookmark, crash }: ReviewPosition): Promise<void> {
  const orElse = (fallback: () => Promise<void>) => (error: unknown) =>
    error instanceof InputError ? fallback() : Promise.reject(error);
  // Its set may have left the corpus, or its strategy may no longer suit it.
  await startRun(engine, options).catch(
    orElse(() => startRun(engine, { ...options, scope: undefined, strategy: undefined })),
  );
  if (engine.review!.session) {
    // The strategy's choice is made first, so that a request cannot turn a random draw into a chosen one.
    if (request) engine.session.step();
    await ask(engine, request, bookmark).catch(orElse(() => ask(engine, undefined, bookmark)));
  }
  engine.review!.crash = crash;
}
