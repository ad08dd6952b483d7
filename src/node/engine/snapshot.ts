import { hash } from 'node:crypto';
import { memoize } from '../../core/base/collections';
import type { ExecutionView } from '../../core/corpus/views';
import { isDrawnFromCohort } from '../../core/review/changes/cohorts';
import { crashedIds, lastReplaced } from '../../core/review/changes/history';
import type { ReviewedCorpus } from '../../core/review/log/reviewed-corpus';
import { vocabularyOf } from '../../core/review/log/symptom-edits';
import type { ReviewSession } from '../../core/review/session/session';
import type { ReviewSnapshot } from '../../core/review/session/views';
import { pack } from '../../protocol/channel';
import type { PackedScreen } from '../../protocol/review';
import { executionView } from '../store/views';
import { CHANGED_MOVE, comparisonWith } from './change-leads';
import type { Engine } from './engine';
import { positionOf, restore } from './position';

const replacedIn = memoize(({ corpus, history }: ReviewedCorpus) => lastReplaced(corpus, history));

export function snapshotOf(session: ReviewSession): ReviewSnapshot {
  const { reviewed, strategy } = session;
  const { corpus, state } = reviewed;
  const { offer, done, isAsked = false } = session.step();
  const { risk, accuracy } = session.assessment();
  const isDrawn = offer && isDrawnFromCohort(offer.selection);
  const comparison = isDrawn
    ? comparisonWith(replacedIn(reviewed).get(offer.index), corpus.executions[offer.index])
    : offer?.comparison?.();
  const isChange = offer?.selection.move === CHANGED_MOVE || (isDrawn && comparison);
  return {
    strategy: session.use.name,
    scope: reviewed.scope,
    split: session.options.split,
    isAsked,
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
    limit: session.options.budget,
    reviews: session.spending().count,
    risk,
    accuracy,
    advice: session.advice(),
    ...vocabularyOf(reviewed),
    canUndo: reviewed.lastOwnEntry() !== undefined,
  };
}

/** What the review's page shows, and the little of it that the extension host needs. */
export interface Screen extends Pick<PackedScreen, 'snapshot' | 'crash'> {
  /** Of the execution on show. There is none when the review is done. */
  id?: string;
  /** The same for as long as there is nothing new to look at. */
  sight: string;
  /** A `ReviewPosition` as JSON, to be handed back should the engine have lost it. */
  position: string;
}

const sightOf = ({ id, input, output, prediction, crash }: Partial<ExecutionView> = {}, comparison?: object): string =>
  hash('sha1', JSON.stringify([id, input, output, prediction, crash, comparison]));

/** Brings the review up to the corpus as it was last read, or takes up `saved` if there is no review. */
export async function resume(engine: Engine, saved?: string): Promise<void> {
  if (engine.review?.stamp === engine.stamp) return;
  const position = positionOf(engine) ?? (saved === undefined ? undefined : JSON.parse(saved));
  if (position) await restore(engine, position);
}

export async function screenOf(engine: Engine): Promise<Screen> {
  await resume(engine);
  const position = JSON.stringify(positionOf(engine));
  const id = engine.review?.crash;
  // It may have stopped crashing, if the corpus was captured again.
  if (id !== undefined && crashedIds(engine.corpus).has(id)) {
    const crash = executionView(engine.reviewed, id);
    return { crash: pack(crash), id, sight: sightOf(crash), position };
  }
  const snapshot = snapshotOf(engine.session);
  const { execution, comparison } = snapshot.offer ?? {};
  return { snapshot: pack(snapshot), id: execution?.id, sight: sightOf(execution, comparison), position };
}
