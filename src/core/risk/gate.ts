import { formatNumber, plural } from '../format';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import { regionKey } from '../review/verdict';
import type { CrashGroupView } from '../views/overview';

export interface Gate {
  maxRisk: number;
  /** The top of the interval, with accepted regions left out. */
  judgedRisk: number;
  /** Why it failed. Empty if it passed. */
  reasons: string[];
}

function topOfInterval(reviewed: ReviewedCorpus): number {
  const { observations, acceptedRegions } = reviewed.state;
  const isAccepted = (symptoms: readonly string[]): boolean => acceptedRegions.get(regionKey(symptoms)) !== undefined;
  if (!observations.some(({ symptoms }) => isAccepted(symptoms))) return reviewed.model().risk().high;
  // Estimating afresh also takes out the uncertainty that the accepted regions bring.
  const estimator = reviewed.createStrategy(reviewed.lastStrategy());
  for (const verdict of observations) {
    estimator.observe(
      isAccepted(verdict.symptoms) ? { ...verdict, failed: false, symptoms: [], loss: 0, label: undefined } : verdict,
    );
  }
  return estimator.risk().high;
}

export function judgeGate(reviewed: ReviewedCorpus, crashGroups: readonly CrashGroupView[], maxRisk: number): Gate {
  const { corpus, state } = reviewed;
  const judgedRisk = topOfInterval(reviewed);
  const reasons = crashGroups
    .filter(({ accepted }) => accepted === undefined)
    .map(({ cause, ids }) => `${plural(ids.length, 'crash', 'crashes')} not accepted: ${cause}`);
  if (corpus.size > 0 && state.verdicts.size === 0) reasons.unshift('no execution has a verdict');
  else if (!(judgedRisk <= maxRisk)) {
    reasons.unshift(
      `the risk may be as high as ${formatNumber(judgedRisk)}, above the limit of ${formatNumber(maxRisk)}`,
    );
  }
  return { maxRisk, judgedRisk, reasons };
}
