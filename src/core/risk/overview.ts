import { riskOf } from '../changes/unread-changes';
import { sum } from '../collections';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import { isMachineChecked, verdictView } from '../review/verdict';
import type { Overview } from '../views/overview';
import { unacceptedCrashes } from './gate';
import { rankRegions } from './regions';

export function overviewOf(
  reviewed: ReviewedCorpus,
  use = reviewed.lastStrategy(),
): Omit<Overview, 'warnings' | 'stamp'> {
  const { corpus, state } = reviewed;
  const estimator = reviewed.model(use);
  const idOf = (index: number): string => corpus.executions[index].id;
  const judged = [...state.verdicts.values()].filter((verdict) => !isMachineChecked(verdict)).map(({ index }) => index);
  const crashed = sum(corpus.crashGroups.map(({ crashes }) => crashes.length));
  return {
    executions: corpus.totalWeight + crashed,
    reviewed: sum(judged.map((index) => corpus.weights[index])),
    crashed,
    changed: sum(state.awaiting().map(({ index }) => corpus.weights[index])),
    reviewedCostShare: sum(judged.map((index) => corpus.costs[index])) / (corpus.totalCost || 1),
    isClassifier: corpus.isClassifier,
    strategy: use.name,
    risk: riskOf(reviewed, use),
    accuracy: estimator.accuracy?.(),
    regions: rankRegions(reviewed, estimator).map(({ members, likely, ...summary }) => summary),
    crashGroups: corpus.crashGroups.map((group) => ({
      cause: group.cause,
      ids: group.crashes.map(({ id }) => id),
      accepted:
        unacceptedCrashes(state, group).length === 0 ? state.acceptedCrashes.get(group.cause)?.reason : undefined,
    })),
    doubts: (estimator.doubts?.() ?? []).map(({ index, why }) => ({ id: idOf(index), why })),
    disagreements: state.disagreements().map((verdicts) => {
      const id = idOf(verdicts[0].index);
      return { id, verdicts: verdicts.map((verdict) => verdictView(id, verdict)) };
    }),
  };
}
