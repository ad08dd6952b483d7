import { LEAST_SAMPLE, SAMPLE_MOVE } from '../changes/cohorts';
import { maxBy } from '../collections';
import { plural, regionName } from '../format';
import { drawWeighted, type Random } from '../random';
import { acceptedLoss } from '../risk/acceptance';
import type { Assessment } from '../risk/assessment';
import type { Lead } from './lead';
import type { ReviewedCorpus } from './reviewed-corpus';
import { showsAll } from './verdict';

/** Past its first few draws, a cohort is sampled while it makes up this much of the top of the interval. */
const NOTABLE_DOUBT = 0.1;

/** The cohorts that are still worth drawing from. */
export const cohortsDue = ({ unvouched, risk }: Assessment): Assessment['unvouched'] =>
  unvouched.filter(
    ({ draws, drawsDue, doubt }) => drawsDue > 0 && (draws.length < LEAST_SAMPLE || doubt > NOTABLE_DOUBT * risk.high),
  );

/** The likeliest member of a region that would be fixed, were it not for those that have not changed. */
function leftBehind(reviewed: ReviewedCorpus, { outdated }: Assessment, open: Uint8Array): Lead | undefined {
  const { corpus, state } = reviewed;
  for (const { symptoms, leftBehind: members } of outdated) {
    const stillShows = state.findings().some((one) => showsAll(one, { symptoms }));
    if (stillShows || acceptedLoss(reviewed, symptoms) !== undefined) continue;
    const member = maxBy(
      members.filter(({ index }) => open[index]),
      ({ index, chance }) => chance / Math.sqrt(corpus.costs[index]),
    );
    if (!member) continue;
    const why = `It was likely to show “${regionName(symptoms)}”, and did not change when the failures that were read did.`;
    return { index: member.index, move: 'recheck', why, expectedSymptoms: symptoms };
  }
  return undefined;
}

/** What a new capture leaves in doubt comes before the strategy's own choices. */
export function nextInDoubt(
  reviewed: ReviewedCorpus,
  assessment: Assessment,
  open: Uint8Array,
  random: Random,
): Lead | undefined {
  for (const { members, unread } of cohortsDue(assessment).sort((a, b) => b.doubt - a.doubt)) {
    const weights = members.map((index) => open[index] * reviewed.corpus.weights[index]);
    const drawn = drawWeighted(random, weights);
    if (drawn < 0) continue;
    const why = `It was drawn at random from ${plural(unread, 'changed or new execution')} that no verdict vouches for yet.`;
    return { index: members[drawn], move: SAMPLE_MOVE, why };
  }
  return leftBehind(reviewed, assessment, open);
}
