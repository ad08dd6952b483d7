import { memoize } from '../../base/collections';
import { regionKey } from '../../base/format';
import type { Corpus, Crash } from '../../corpus/corpus';
import { severityNamed } from '../../settings/settings';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import type { Verdict } from '../log/verdict';
import { cohortsOf } from './cohorts';

const lossOf = ({ settings }: ReviewedCorpus, { severity }: { severity?: string }): number =>
  severityNamed(settings, severity!).loss;

/** The loss up to which a region is accepted. A failure that is more severe ends that, since its others may be so too. */
export function acceptedLoss(reviewed: ReviewedCorpus, symptoms: readonly string[]): number | undefined {
  const { state } = reviewed;
  const acceptance = state.acceptedRegions.get(regionKey(symptoms));
  if (!acceptance) return undefined;
  const worst = state.kept(acceptedLoss, () => {
    const failures = state.findings().filter(({ failed }) => failed);
    const rising = failures.map((one) => [regionKey(one.symptoms), lossOf(reviewed, one)] as const);
    return new Map(rising.sort((a, b) => a[1] - b[1]));
  });
  const loss = lossOf(reviewed, acceptance);
  return (worst.get(regionKey(symptoms)) ?? 0) <= loss ? loss : undefined;
}

/** An acceptance covers failures in the outputs that the corpus then had. */
export function isAcceptedFailure(reviewed: ReviewedCorpus, { index, symptoms, entry }: Verdict): boolean {
  if (acceptedLoss(reviewed, symptoms) === undefined) return false;
  const acceptance = reviewed.state.acceptedRegions.get(regionKey(symptoms))!;
  return cohortsOf(reviewed).wasThere(index, acceptance) || (!acceptance.corpus && entry.at <= acceptance.at);
}

const crashesById = memoize(
  ({ crashGroups }: Corpus) =>
    new Map(crashGroups.flatMap(({ cause, crashes }) => crashes.map((crash) => [crash.id, { ...crash, cause }]))),
);

/** A cause is worded from the standard error, and may be worded otherwise later. So it holds while its words are there. */
function stillHas(accepted: string, { cause, stderr = '' }: Crash & { cause: string }): boolean {
  if (accepted === cause || accepted.startsWith(`${cause}, `)) return true;
  const [ending, ...message] = accepted.split(': ');
  const words = message
    .join(' ')
    .replace(/<\w+>/g, ' ')
    .match(/\p{L}+/gu);
  return cause.split(': ')[0] === ending && Boolean(words?.every((word) => stderr.includes(word)));
}

/** An acceptance covers the crashes that the group had. Otherwise one slow input would excuse every time-out. */
export function isAcceptedCrash({ corpus, state }: ReviewedCorpus, id: string): boolean {
  const [acceptance, crash] = [state.acceptedCrashes.get(id), crashesById(corpus).get(id)];
  return Boolean(acceptance && crash && stillHas(acceptance.cause!, crash));
}
