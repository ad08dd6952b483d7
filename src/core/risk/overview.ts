import { sum } from '../collections';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import { verdictView } from '../review/verdict';
import type { Overview } from '../views/overview';
import { isAcceptedCrash } from './acceptance';
import { assess } from './assessment';
import { rankRegions } from './regions';

export function overviewOf(
  reviewed: ReviewedCorpus,
  use = reviewed.lastStrategy(),
): Omit<Overview, 'warnings' | 'stamp'> {
  const { corpus, state } = reviewed;
  const { risk, accuracy, unvouched } = assess(reviewed, use);
  const idOf = (index: number): string => corpus.executions[index].id;
  const judged = [...state.verdicts.keys()];
  const crashed = sum(corpus.crashGroups.map(({ crashes }) => crashes.length));
  return {
    executions: corpus.totalWeight + crashed,
    reviewed: sum(judged.map((index) => corpus.weights[index])),
    crashed,
    changed: sum(state.awaiting().map(({ index }) => corpus.weights[index])),
    unvouched: sum(unvouched.map(({ unread }) => unread)),
    reviewedCostShare: sum(judged.map((index) => corpus.costs[index])) / (corpus.totalCost || 1),
    isClassifier: corpus.isClassifier,
    strategy: use.name,
    risk,
    accuracy,
    regions: rankRegions(reviewed, use).map(({ members, likely, ...summary }) => summary),
    crashGroups: corpus.crashGroups.map((group) => ({
      cause: group.cause,
      ids: group.crashes.map(({ id }) => id),
      accepted: group.crashes.every(({ id }) => isAcceptedCrash(reviewed, id))
        ? state.acceptedCrashes.get(group.crashes[0].id)!.reason
        : undefined,
    })),
    doubts: (reviewed.model(use).doubts?.() ?? []).map(({ index, why }) => ({ id: idOf(index), why })),
    disagreements: state.disagreements().map((verdicts) => {
      const id = idOf(verdicts[0].index);
      return { id, verdicts: verdicts.map((verdict) => verdictView(id, verdict)) };
    }),
  };
}
