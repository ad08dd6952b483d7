import { changedPasses, riskOf, worstCase } from '../changes/unread-changes';
import { sum } from '../collections';
import type { Crash, CrashGroup } from '../corpus/corpus';
import { formatNumber, plural } from '../format';
import type { ReviewedCorpus, StrategyUse } from '../review/reviewed-corpus';
import type { ReviewState } from '../review/state';
import { isMachineChecked, regionKey, type Verdict } from '../review/verdict';
import { defaultStrategyName } from '../strategies';

export interface Gate {
  maxRisk: number;
  /** The top of the interval, with accepted regions left out and changed passes counted as failures. */
  judgedRisk: number;
  /** Why it failed. Empty if it passed. */
  reasons: string[];
}

/** An acceptance covers the crashes that the group had. Otherwise one slow input would excuse every time-out. */
export function unacceptedCrashes({ acceptedCrashes }: ReviewState, { cause, crashes }: CrashGroup): Crash[] {
  const acceptance = acceptedCrashes.get(cause);
  const accepted = new Set(acceptance?.reason === undefined ? [] : acceptance.ids);
  return crashes.filter(({ id }) => !accepted.has(id));
}

function topOfInterval(reviewed: ReviewedCorpus, use: StrategyUse): number {
  const { observations, acceptedRegions } = reviewed.state;
  const isAccepted = ({ symptoms }: Verdict): boolean => acceptedRegions.get(regionKey(symptoms)) !== undefined;
  if (!observations.some(isAccepted)) return riskOf(reviewed, use).high;
  // Estimating afresh also takes out the uncertainty that the accepted regions bring.
  const asPass = (verdict: Verdict): Verdict => ({
    ...verdict,
    failed: false,
    symptoms: [],
    loss: 0,
    label: undefined,
  });
  return worstCase(
    reviewed,
    use,
    observations.map((verdict) => (isAccepted(verdict) ? asPass(verdict) : verdict)),
  );
}

function riskReason(reviewed: ReviewedCorpus, high: number, limit: number): string {
  const reason = `the risk may be as high as ${formatNumber(high)}, above the limit of ${formatNumber(limit)}`;
  const changed = sum(changedPasses(reviewed).map(({ index }) => reviewed.corpus.weights[index]));
  return changed > 0
    ? `${reason}, until someone reads the ${plural(changed, 'output')} that passed and then changed`
    : reason;
}

/** `causeOf` gives a crash group's cause as the report shows it. */
export function judgeGate(reviewed: ReviewedCorpus, maxRisk: number, causeOf: (group: CrashGroup) => string): Gate {
  const { corpus, state } = reviewed;
  const last = reviewed.lastStrategy();
  // A strategy such as smallest-first reads no fair sample. The default's estimate allows for how they were chosen.
  const names = new Set([last.name, defaultStrategyName(corpus)]);
  const judgedRisk = Math.max(...[...names].map((name) => topOfInterval(reviewed, { ...last, name })));
  const reasons = corpus.crashGroups.flatMap((group) => {
    const { length } = unacceptedCrashes(state, group);
    const others = group.crashes.length - length;
    const besides = others > 0 ? `, besides ${plural(others, 'accepted one')}` : '';
    return length > 0 ? [`${plural(length, 'crash', 'crashes')} not accepted${besides}: ${causeOf(group)}`] : [];
  });
  if (corpus.size > 0 && [...state.verdicts.values()].every(isMachineChecked))
    reasons.unshift('no execution has a verdict');
  else if (!(judgedRisk <= maxRisk)) reasons.unshift(riskReason(reviewed, judgedRisk, maxRisk));
  return { maxRisk, judgedRisk, reasons };
}
