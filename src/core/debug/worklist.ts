import { similarityOf } from '../analysis/similarity';
import { maxBy } from '../base/collections';
import { formatShare, regionKey, regionName } from '../base/format';
import type { ReviewedCorpus, StrategyUse } from '../review/log/reviewed-corpus';
import { rankRegions, type Region } from '../review/risk/regions';
import type { Lead } from '../review/session/leads';

/** Below this chance, reading a member mostly shows a pass. */
const LIKELY_ENOUGH = 0.2;

export const needsDebugging = ({ status, accepted }: Region): boolean => status !== 'fixed' && accepted === undefined;

/** A region's failures in the order to debug them: those already read cost nothing, and the rest come by rising cost. */
export function worklistOf(reviewed: ReviewedCorpus, region: Region): Lead[] {
  const { confirmed, machineChecked, changed, likely } = region.members();
  const lead = (id: string, what: string): Lead => ({
    index: reviewed.indexOf(id),
    move: 'debug',
    why: `Debugging "${regionName(region.symptoms)}": ${what}.`,
    expectedSymptoms: region.symptoms,
  });
  return [
    ...confirmed.map((id) => lead(id, 'a confirmed failure. Skip moves on')),
    ...machineChecked.map((id) => lead(id, 'its signature matches this one')),
    ...changed.map((id) => lead(id, 'this one failed before it changed')),
    ...likely
      .filter(({ chance }) => chance >= LIKELY_ENOUGH)
      .map(({ id, chance }) => lead(id, `this one is estimated to belong, at ${formatShare(chance)}`)),
  ];
}

/** The paper's Phase II: one region, or all by falling risk. Each lead follows from the verdicts given before it. */
export function* debuggingLeads(reviewed: ReviewedCorpus, use: StrategyUse, only?: readonly string[]): Generator<Lead> {
  const offered = new Set<number>();
  const finished = new Set<string>();
  let current = only && regionKey(only);
  for (;;) {
    const regions = rankRegions(reviewed, use);
    if (!only)
      current ??= regions
        .filter(needsDebugging)
        .map(({ symptoms }) => regionKey(symptoms))
        .find((key) => !finished.has(key));
    if (current === undefined) return;
    const region = regions.find(({ symptoms }) => regionKey(symptoms) === current);
    const lead = region && worklistOf(reviewed, region).find(({ index }) => !offered.has(index));
    if (lead) {
      offered.add(lead.index);
      yield lead;
    } else {
      finished.add(current);
      current = undefined;
    }
  }
}

/** The execution most like this one that a reviewer passed. Of equals, it is the nearest in review cost. */
export function nearestPass({ corpus, state }: ReviewedCorpus, index: number): number | undefined {
  const gap = (other: number): number => Math.abs(Math.log(corpus.costs[other] / corpus.costs[index]));
  const passes = state.verdictList
    .flatMap((verdict) => (verdict.failed || verdict.index === index ? [] : verdict.index))
    .sort((a, b) => gap(a) - gap(b));
  return passes.length > 1 ? maxBy(passes, similarityOf(corpus, index)) : passes[0];
}
