import { groupBy, maxBy, sum } from '../../base/collections';
import { plural, regionName } from '../../base/format';
import { drawWeighted, type Random } from '../../base/random';
import type { Corpus } from '../../corpus/corpus';
import type { Comparison } from '../../corpus/views';
import { generalise } from '../../crashes/crashes';
import { SAMPLE_MOVE, type Choice } from '../../strategies/common/strategy';
import { acceptedLoss } from '../changes/acceptance';
import { LEAST_SAMPLE, SPOT_CHECK_MOVE } from '../changes/cohorts';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import { showsAll } from '../log/verdict';
import type { Assessment } from '../risk/assessment';

/** An execution that comes out of turn. Unless it has a probability, no estimate takes it for a sample. */
export interface Lead extends Pick<Choice, 'index' | 'move' | 'why' | 'probability'> {
  comparison?: () => Comparison | undefined;
  expectedSymptoms?: readonly string[];
  /** It waits while this is false. */
  isDue?: () => boolean;
  /** The answer ends a disagreement between reviewers. */
  settles?: boolean;
}

/** The first of each group, then the second of each, so that one large group does not hold up the others. */
export function interleave<T>(groups: Iterable<readonly T[]>): T[] {
  return [...groups]
    .flatMap((group) => group.map((item, rank) => ({ item, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

export function knownFailureLeads({ executions, costs }: Corpus): Lead[] {
  const known = executions
    .flatMap(({ knownFailure }, index) =>
      knownFailure === undefined ? [] : [{ index, reason: knownFailure.trim().split('\n')[0] }],
    )
    .sort((a, b) => costs[a.index] - costs[b.index]);
  return interleave(groupBy(known, ({ reason }) => generalise(reason)).values()).map(({ index, reason }) => ({
    index,
    move: 'known-failure',
    why: reason ? `It is a known failure: ${reason.slice(0, 200)}` : 'It is a known failure.',
  }));
}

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
