import { cohortsOf } from '../changes/cohorts';
import { memoize } from '../collections';
import type { Corpus, Crash } from '../corpus/corpus';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import { severityNamed } from '../review/severity';
import { regionKey, type Verdict } from '../review/verdict';

/** The loss up to which a region is accepted, if it is. */
export function acceptedLoss({ state, settings }: ReviewedCorpus, symptoms: readonly string[]): number | undefined {
  const acceptance = state.acceptedRegions.get(regionKey(symptoms));
  return acceptance && severityNamed(settings, acceptance.severity!, acceptance.place).loss;
}

/** An acceptance covers failures that are no more severe than the region was, in outputs that the corpus then had. */
export function isAcceptedFailure(reviewed: ReviewedCorpus, { index, symptoms, severity, entry }: Verdict): boolean {
  const acceptance = reviewed.state.acceptedRegions.get(regionKey(symptoms));
  if (!acceptance || severityNamed(reviewed.settings, severity!).loss > acceptedLoss(reviewed, symptoms)!) return false;
  const { numbers, newestAt } = cohortsOf(reviewed);
  return Date.parse(entry.at) <= Date.parse(acceptance.at) || numbers[index] <= newestAt(acceptance);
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
