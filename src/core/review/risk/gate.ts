import { sum } from '../../base/collections';
import { formatNumber, plural, regionKey, regionName } from '../../base/format';
import type { CrashGroup } from '../../corpus/corpus';
import { defaultStrategyName } from '../../strategies';
import { isAcceptedCrash, isAcceptedFailure } from '../changes/acceptance';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import { assessUnaccepted, type Assessment } from './assessment';

export interface Gate {
  maxRisk: number;
  /** The top of the interval, with accepted failures left out. */
  judgedRisk: number;
  /** Why it failed. Empty if it passed. */
  reasons: string[];
}

export interface GateOptions {
  maxRisk: number;
  /** A crash group's cause as the report shows it. */
  causeOf(group: CrashGroup): string;
  /** Why the corpus is not the result of one whole capture. */
  flaws: readonly string[];
}

function riskReason(reviewed: ReviewedCorpus, { risk, unvouched, outdated }: Assessment, limit: number): string {
  const { state, lacking } = reviewed;
  const unread = sum(unvouched.map((cohort) => cohort.unread));
  const outgrown = state
    .findings()
    .filter((one) => state.acceptedRegions.has(regionKey(one.symptoms)) && !isAcceptedFailure(reviewed, one));
  return [
    `the risk may be as high as ${formatNumber(risk.high)}, above the limit of ${formatNumber(limit)}`,
    ...(unread > 0 ? [`no verdict vouches yet for ${plural(unread, 'changed or new execution')}`] : []),
    ...outdated.flatMap(({ symptoms, doubted }) =>
      doubted >= 1 ? `the failures with "${regionName(symptoms)}" were removed, and others like them may remain` : [],
    ),
    ...(lacking > 0 ? [`this copy of the corpus lacks ${plural(lacking, 'execution')}`] : []),
    ...Array.from(
      new Set(outgrown.map(({ symptoms }) => regionName(symptoms))),
      (name) => `"${name}" has failures that are newer or more severe than those accepted`,
    ),
  ].join('; ');
}

export function judgeGate(reviewed: ReviewedCorpus, { maxRisk, causeOf, flaws }: GateOptions): Gate {
  const { corpus, state } = reviewed;
  const last = reviewed.lastStrategy();
  // A strategy such as smallest-first reads no fair sample. The default's estimate allows for how they were chosen.
  const [worst] = Array.from(new Set([last.name, defaultStrategyName(corpus)]), (name) =>
    assessUnaccepted(reviewed, { ...last, name }),
  ).sort((a, b) => b.risk.high - a.risk.high);
  const reasons = corpus.crashGroups.flatMap((group) => {
    const { length } = group.crashes.filter(({ id }) => !isAcceptedCrash(reviewed, id));
    const others = group.crashes.length - length;
    const besides = others > 0 ? `, besides ${plural(others, 'accepted one')}` : '';
    return length > 0 ? [`${plural(length, 'crash', 'crashes')} not accepted${besides}: ${causeOf(group)}`] : [];
  });
  if (corpus.size === 0) reasons.unshift('every execution crashed');
  else if (state.verdicts.size === 0)
    reasons.unshift(
      state.former.size > 0 ? 'every execution that had a verdict has changed' : 'no execution has a verdict',
    );
  else if (!(worst.risk.high <= maxRisk)) reasons.unshift(riskReason(reviewed, worst, maxRisk));
  return { maxRisk, judgedRisk: worst.risk.high, reasons: [...flaws, ...reasons] };
}
