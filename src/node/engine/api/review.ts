import { isDrawnFromCohort } from '../../../core/changes/cohorts';
import { lastReplaced } from '../../../core/changes/history';
import { memoize } from '../../../core/collections';
import { labelsOf } from '../../../core/corpus/labels';
import { InputError, validate } from '../../../core/errors';
import { answerSchema, type Answer } from '../../../core/review/answer';
import type { ReviewedCorpus } from '../../../core/review/reviewed-corpus';
import type { ReviewSession } from '../../../core/review/session';
import { defaultSeverity } from '../../../core/review/severity';
import { defaultStrategyName, STRATEGIES } from '../../../core/strategies';
import type { StrategyView } from '../../../core/views/overview';
import { SIMILAR_EXECUTIONS, type ReviewOptions, type ReviewSnapshot } from '../../../core/views/review';
import { CHANGED_MOVE, comparisonWith } from '../change-leads';
import { executionView } from '../content-view';
import type { Engine } from '../engine';
import { startReview } from '../start-review';

const replacedIn = memoize(({ corpus, history }: ReviewedCorpus) => lastReplaced(corpus, history));

export function snapshotOf(session: ReviewSession): ReviewSnapshot {
  const { reviewed, strategy } = session;
  const { corpus, settings, state } = reviewed;
  const { offer, done } = session.step();
  const { risk, accuracy } = session.assessment();
  const isDrawn = offer && isDrawnFromCohort(offer.selection);
  const comparison = isDrawn
    ? comparisonWith(replacedIn(reviewed).get(offer.index), corpus.executions[offer.index])
    : offer?.comparison?.();
  const isChange = offer?.selection.move === CHANGED_MOVE || (isDrawn && comparison);
  return {
    strategy: session.use.name,
    scope: reviewed.scope,
    offer: offer && {
      execution: executionView(reviewed, corpus.executions[offer.index].id),
      why: offer.why,
      // What matters in a changed output is its diff.
      highlights: isChange ? [] : (strategy.highlights?.(offer.index) ?? []),
      comparison,
      expectedSymptoms: offer.expectedSymptoms ?? state.matches.get(offer.index)?.symptoms,
    },
    done,
    budget: session.budgetView(),
    reviews: session.spending().count,
    risk,
    accuracy,
    advice: session.advice(),
    symptoms: state.symptoms(),
    severities: settings.severities,
    defaultSeverity: defaultSeverity(settings).name,
    questions: settings.questions,
    labels: labelsOf(corpus),
    canUndo: reviewed.lastOwnEntry() !== undefined,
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
