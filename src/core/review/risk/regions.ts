import { groupBy, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import { mean, type Interval } from '../../base/statistics';
import { severityNearest } from '../../settings/settings';
import type { RegionEstimate } from '../../strategies/common/strategy';
import { isAcceptedFailure } from '../changes/acceptance';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import type { ReviewState } from '../log/state';
import { isMachineChecked, showsAll, type Verdict } from '../log/verdict';
import { assess } from './assessment';

export interface Region extends RegionSummary {
  /** The unreviewed executions that may belong here. */
  likely: RegionEstimate['likely'];
  members(): RegionMembers;
}

const NO_RISK = { estimate: 0, low: 0, high: 0 };

/** It passed in an earlier capture. Or it failed, was then seen without one of these symptoms, and shows them again. */
function hasRegressed({ former }: ReviewState, failure: Verdict): boolean {
  const shows = (verdict: Verdict): boolean => showsAll(verdict, failure);
  const earlier = former.get(failure.index) ?? [];
  if (earlier.some(({ failed }) => !failed)) return true;
  const failedAt = [failure, ...earlier.filter(shows)].map(({ entry }) => entry.at);
  return earlier.some((verdict) => !shows(verdict) && failedAt.some((at) => at < verdict.entry.at));
}

/** The regions by falling risk, and after them those that were fixed. */
export function rankRegions(reviewed: ReviewedCorpus, use = reviewed.lastStrategy()): Region[] {
  const { corpus, settings, state } = reviewed;
  type Member = { index: number };
  const byCost = (a: Member, b: Member): number => corpus.costs[a.index] - corpus.costs[b.index];
  const idsOf = (members: Member[]): string[] =>
    members.toSorted(byCost).flatMap(({ index }) => [corpus.executions[index].id, ...corpus.executions[index].copies]);
  const weightOf = (members: Member[]): number => sum(members.map(({ index }) => corpus.weights[index]));
  const assessment = assess(reviewed, use);
  const found = groupBy(state.findings(), ({ symptoms }) => regionKey(symptoms));
  const outdated = new Map(assessment.outdated.map((region) => [regionKey(region.symptoms), region]));

  function regionOf({ symptoms, risk, failures: estimatedFailures, likely }: RegionEstimate): Region {
    const standing = found.get(regionKey(symptoms)) ?? [];
    const before = outdated.get(regionKey(symptoms));
    const { changed = [], crashing = [] } = before ?? {};
    const confirmed = standing.filter((verdict) => !isMachineChecked(verdict));
    const machineChecked = standing.filter(isMachineChecked);
    const losses = [...standing, ...changed].map(({ loss }) => loss);
    const isCovered =
      changed.length + crashing.length === 0 && standing.every((one) => isAcceptedFailure(reviewed, one));
    const hasReturned = standing.some((verdict) => hasRegressed(state, verdict));
    return {
      symptoms,
      severity: severityNearest(settings, losses.length > 0 ? mean(losses) : before!.loss).name,
      risk,
      estimatedFailures,
      confirmedCount: weightOf(confirmed),
      machineCheckedCount: weightOf(machineChecked),
      changedCount: weightOf(changed),
      crashingCount: crashing.length,
      status: estimatedFailures === 0 ? 'fixed' : hasReturned ? 'regressed' : 'open',
      accepted: isCovered ? state.acceptedRegions.get(regionKey(symptoms))?.reason : undefined,
      likely,
      members: () => ({
        confirmed: idsOf(confirmed),
        machineChecked: idsOf(machineChecked),
        changed: idsOf(changed),
        crashing,
        likely: likely.toSorted(byCost).map(({ index, chance }) => ({ id: corpus.executions[index].id, chance })),
      }),
    };
  }

  const fixed = assessment.outdated.filter(({ symptoms, isMended }) => isMended && !found.has(regionKey(symptoms)));
  const isFixed = new Set(fixed.map(({ symptoms }) => regionKey(symptoms)));
  const open = assessment.regions().filter(({ symptoms }) => !isFixed.has(regionKey(symptoms)));
  return [
    ...open.map(regionOf).sort((a, b) => b.risk.estimate - a.risk.estimate),
    ...fixed.map(({ symptoms }) => regionOf({ symptoms, risk: NO_RISK, failures: 0, likely: [] })),
  ];
}

export interface RegionSummary {
  symptoms: readonly string[];
  severity: string;
  risk: Interval;
  /** Confirmed, machine-checked and estimated failures together, copies included. */
  estimatedFailures: number;
  confirmedCount: number;
  /** Matched by a signature, and read by nobody. */
  machineCheckedCount: number;
  /** Failures whose output has since changed. They count as still failing until they are reviewed again. */
  changedCount: number;
  /** Failures that now crash. They count as still failing until the crash is mended or accepted. */
  crashingCount: number;
  status: 'open' | 'fixed' | 'regressed';
  /** The reason why it was accepted, while the acceptance covers all of its failures. */
  accepted?: string;
}

/** Each list is in order of rising review cost. */
export interface RegionMembers {
  confirmed: string[];
  machineChecked: string[];
  changed: string[];
  crashing: string[];
  likely: { id: string; chance: number }[];
}

export const summaryOf = ({ members, likely, ...summary }: Region): RegionSummary => summary;
