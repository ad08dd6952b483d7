import { regionKey } from '../base/format';
import type { Corpus } from '../corpus/corpus';
import type { Comparison } from '../corpus/views';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';
import { interleave, type Lead } from '../review/session/leads';
import { groupViolations, type CheckResult, type Violation } from './result';

const AT_FIRST = 3;
const FOR_EACH_REGION = 5;
const MOST_OF_A_GROUP = 50;
/** After the first few, violations take one turn in this many, so that the strategy still looks elsewhere. */
const STEERED_TURN = 3;

/** A group earns more reviews for each region that it has led to, unless its violations mostly prove harmless. */
function deservesMore({ state }: ReviewedCorpus, indices: readonly number[]): boolean {
  if (state.verdicts.size % STEERED_TURN !== 0) return false;
  const verdicts = indices.flatMap((index) => state.verdicts.get(index) ?? []);
  const failures = verdicts.filter(({ failed }) => failed);
  const regions = new Set(failures.map(({ symptoms }) => regionKey(symptoms))).size;
  return 2 * failures.length >= verdicts.length && verdicts.length < AT_FIRST + FOR_EACH_REGION * regions;
}

/** The comparison that a violation's exhibit holds, if it is still kept. */
export type ComparisonOf = (violation: Violation) => Comparison | undefined;

/** For each group of a check's violations, those that speak of an execution as the corpus has it, cheapest first. */
export function groupedLeads(
  { indexOf, executions }: Corpus,
  { name, violations }: CheckResult,
  comparisonOf: ComparisonOf,
): Lead[][] {
  const current = violations.filter(
    ({ id, outdatesCapture }) => !outdatesCapture && executions[indexOf.get(id) ?? -1]?.id === id,
  );
  return groupViolations(current).map((group) =>
    group.violations.map((violation) => ({
      index: indexOf.get(violation.id)!,
      move: 'violation',
      why: `It violates the check "${name}": ${violation.message}.`,
      comparison: () => comparisonOf(violation),
    })),
  );
}

/** The first few of each group come first. The verdicts on them decide whether more follow. */
export function violationLeads(
  reviewed: ReviewedCorpus,
  results: readonly CheckResult[],
  comparisonOf: ComparisonOf,
): Lead[] {
  const groups = results.flatMap((result) => groupedLeads(reviewed.corpus, result, comparisonOf));
  return interleave(
    groups.map((group) => {
      const leads = group.slice(0, MOST_OF_A_GROUP);
      const indices = leads.map(({ index }) => index);
      return leads.map((lead, rank) =>
        rank < AT_FIRST ? lead : { ...lead, isDue: () => deservesMore(reviewed, indices) },
      );
    }),
  );
}
