import { groupBy, mean, sum } from '../collections';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import { severityNearest } from '../review/severity';
import type { ReviewState } from '../review/state';
import { isMachineChecked, regionKey, type Verdict } from '../review/verdict';
import type { Estimator, RegionEstimate } from '../strategies/strategy';
import type { RegionMembers, RegionSummary } from '../views/overview';

export interface Region extends RegionSummary {
  /** The unreviewed executions that may belong here. */
  likely: RegionEstimate['likely'];
  members(): RegionMembers;
}

const NO_RISK = { estimate: 0, low: 0, high: 0 };

const byRegion = (verdicts: readonly Verdict[]): Map<string, Verdict[]> =>
  groupBy(
    verdicts.filter(({ failed }) => failed),
    ({ symptoms }) => regionKey(symptoms),
  );

const showsAll = (verdict: Verdict, { symptoms }: Verdict): boolean =>
  symptoms.every((name) => verdict.symptoms.includes(name));

/** It passed in an earlier capture. Or it failed, was then seen without one of these symptoms, and shows them again. */
function hasRegressed({ former }: ReviewState, failure: Verdict): boolean {
  const shows = (verdict: Verdict): boolean => showsAll(verdict, failure);
  const earlier = former.get(failure.index) ?? [];
  if (earlier.some(({ failed }) => !failed)) return true;
  const failedAt = [failure, ...earlier.filter(shows)].map(({ entry }) => entry.at);
  return earlier.some((verdict) => !shows(verdict) && failedAt.some((at) => at < verdict.entry.at));
}

/** The regions by falling risk, and after them those that were fixed. */
export function rankRegions(reviewed: ReviewedCorpus, estimator: Estimator = reviewed.model()): Region[] {
  const { corpus, settings, state } = reviewed;
  type Member = { index: number };
  const byCost = (a: Member, b: Member): number => corpus.costs[a.index] - corpus.costs[b.index];
  const idsOf = (members: Member[]): string[] =>
    members.toSorted(byCost).flatMap(({ index }) => [corpus.executions[index].id, ...corpus.executions[index].copies]);
  const weightOf = (members: Member[]): number => sum(members.map(({ index }) => corpus.weights[index]));
  const failures = byRegion(state.observations);

  function regionOf(
    { symptoms, risk, failures: estimatedFailures, likely }: RegionEstimate,
    fixed?: Verdict[],
  ): Region {
    const observed = failures.get(regionKey(symptoms)) ?? [];
    const changed = observed.filter(({ index }) => !state.verdicts.has(index));
    const standing = observed.filter(({ index }) => state.verdicts.has(index));
    const confirmed = standing.filter((verdict) => !isMachineChecked(verdict));
    const machineChecked = standing.filter(isMachineChecked);
    return {
      symptoms,
      severity: severityNearest(settings, mean((fixed ?? observed).map(({ loss }) => loss))).name,
      risk,
      estimatedFailures,
      confirmedCount: weightOf(confirmed),
      machineCheckedCount: weightOf(machineChecked),
      changedCount: weightOf(changed),
      status: fixed ? 'fixed' : standing.some((verdict) => hasRegressed(state, verdict)) ? 'regressed' : 'open',
      accepted: state.acceptedRegions.get(regionKey(symptoms)),
      likely,
      members: () => ({
        confirmed: idsOf(confirmed),
        machineChecked: idsOf(machineChecked),
        changed: idsOf(changed),
        likely: likely.toSorted(byCost).map(({ index, chance }) => ({ id: corpus.executions[index].id, chance })),
      }),
    };
  }

  const reviewedSince = [...state.former].flatMap(([index, verdicts]) =>
    state.verdicts.has(index) ? verdicts : verdicts.slice(0, -1),
  );
  // A failure that has gained a symptom is in another region now, and no nearer to fixed.
  const persists = (earlier: Verdict): boolean =>
    showsAll(state.verdicts.get(earlier.index) ?? state.former.get(earlier.index)!.at(-1)!, earlier);
  const fixed = [...byRegion(reviewedSince)]
    .filter(([key, verdicts]) => !failures.has(key) && !verdicts.some(persists))
    .map(([, verdicts]) =>
      regionOf({ symptoms: verdicts[0].symptoms, risk: NO_RISK, failures: 0, likely: [] }, verdicts),
    );
  const open = estimator.regions().map((estimate) => regionOf(estimate));
  return [...open.sort((a, b) => b.risk.estimate - a.risk.estimate), ...fixed];
}
