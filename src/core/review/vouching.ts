import { LEAST_SAMPLE, SPOT_CHECK_MOVE } from '../changes/cohorts';
import { maxBy, sum } from '../collections';
import { plural, regionName } from '../format';
import { drawWeighted, type Random } from '../random';
import { acceptedLoss } from '../risk/acceptance';
import type { Assessment } from '../risk/assessment';
import { SAMPLE_MOVE } from '../strategies/strategy';
import type { Lead } from './lead';
import type { ReviewedCorpus } from './reviewed-corpus';
import { showsAll } from './verdict';

/** Past its first few draws, a cohort is sampled while it makes up this much of the top of the interval. */
const NOTABLE_DOUBT = 0.1;

/** The cohorts that are still worth drawing from. */
export const cohortsDue = ({ unvouched, risk }: Assessment): Assessment['unvouched'] =>
  unvouched.filter(
    ({ draws, doubt, missing }) =>
      (draws.length < LEAST_SAMPLE && missing > NOTABLE_DOUBT) || doubt > NOTABLE_DOUBT * risk.high,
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
    const why = `It was likely to show “${regionName(symptoms)}”, and did not change as the failures that were read did.`;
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
  for (const { members, unread, isBehind } of cohortsDue(assessment).sort((a, b) => b.doubt - a.doubt)) {
    const weights = members.map((index) => open[index] * reviewed.corpus.weights[index]);
    const drawn = drawWeighted(random, weights);
    if (drawn < 0) continue;
    const why = `It was drawn at random from ${plural(unread, 'changed or new execution')} that no verdict vouches for yet.`;
    // Within its share, such a draw makes up what a simple random sample of the whole would have had.
    const chosen = isBehind ? { move: SAMPLE_MOVE, probability: 1 / sum(open) } : { move: SPOT_CHECK_MOVE };
    return { index: members[drawn], why, ...chosen };
  }
  return leftBehind(reviewed, assessment, open);
}
