import { groupBy, sum } from '../collections';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import { severityNearest } from '../review/severity';
import { regionKey } from '../review/verdict';
import type { Estimator } from '../strategies/strategy';
import type { RegionMembers, RegionSummary } from '../views/overview';

export interface Region extends RegionSummary {
  members(): RegionMembers;
}

/** The regions by falling risk. */
export function rankRegions(reviewed: ReviewedCorpus, estimator: Estimator = reviewed.model()): Region[] {
  const { corpus, settings, state } = reviewed;
  const byCost = (a: { index: number }, b: { index: number }): number => corpus.costs[a.index] - corpus.costs[b.index];
  const idsOf = (members: { index: number }[]): string[] =>
    members.toSorted(byCost).flatMap(({ index }) => [corpus.executions[index].id, ...corpus.executions[index].copies]);
  const weightOf = (members: { index: number }[]): number => sum(members.map(({ index }) => corpus.weights[index]));
  const failures = groupBy(
    [...state.verdicts.values()].filter(({ failed }) => failed),
    ({ symptoms }) => regionKey(symptoms),
  );
  return estimator
    .regions()
    .map((estimate): Region => {
      const confirmed = failures.get(regionKey(estimate.symptoms)) ?? [];
      return {
        symptoms: estimate.symptoms,
        severity: severityNearest(settings, sum(confirmed.map(({ loss }) => loss)) / confirmed.length).name,
        risk: estimate.risk,
        estimatedFailures: estimate.failures,
        confirmedCount: weightOf(confirmed),
        machineCheckedCount: 0,
        status: 'open',
        members: () => ({
          confirmed: idsOf(confirmed),
          machineChecked: [],
          likely: estimate.likely
            .toSorted(byCost)
            .map(({ index, chance }) => ({ id: corpus.executions[index].id, chance })),
        }),
      };
    })
    .sort((a, b) => b.risk.estimate - a.risk.estimate);
}
