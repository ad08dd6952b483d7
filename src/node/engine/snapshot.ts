import { memoize } from '../../core/base/collections';
import { labelsOf } from '../../core/corpus/corpus';
import { isDrawnFromCohort } from '../../core/review/changes/cohorts';
import { lastReplaced } from '../../core/review/changes/history';
import type { ReviewedCorpus } from '../../core/review/log/reviewed-corpus';
import type { ReviewSession } from '../../core/review/session/session';
import type { ReviewSnapshot } from '../../core/review/session/views';
import { defaultSeverity } from '../../core/settings/settings';
import { executionView } from '../store/views';
import { CHANGED_MOVE, comparisonWith } from './change-leads';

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
