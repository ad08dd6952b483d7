import { getOrAdd, groupBy, memoize, sum } from '../../base/collections';
import { regionName } from '../../base/format';
import type { EarlierExecution, Execution } from '../../corpus/corpus';
import { maskerOf, type Mask } from '../../corpus/masks';
import { defaultSeverity } from '../../settings/settings';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import { contentKey, seenOf } from '../log/seen';
import type { Verdict } from '../log/verdict';
import { isAcceptedCrash } from './acceptance';
import { unvouchedCohorts } from './cohorts';
import { crashedIds, lastReplaced, replacedBy } from './history';
import { describeTraits, traitsOfChange } from './kind-of-change';

/** The share of traits that two changes of one kind have in common. */
const ALIKE = 0.6;
const MOST_KINDS = 200;

export interface Change {
  index: number;
  /** Absent if the corpus was replaced by other means than a capture. */
  earlier?: EarlierExecution;
  /** The verdict on what it was. */
  former?: Verdict;
}

export interface ChangeGroup {
  kind: string;
  before: string;
  stake: number;
  /** By rising cost. */
  changes: Change[];
}

/** An execution that had a verdict is compared with what its reviewer saw, and any other with what it last was. */
export function unreviewedChanges(reviewed: ReviewedCorpus): Change[] {
  const { corpus, state, history } = reviewed;
  const unvouched = new Set(unvouchedCohorts(reviewed).flatMap(({ members }) => members));
  const newest = replacedBy(corpus, history.at(-1) ?? []);
  const changes = new Map<number, Change>(Array.from(unvouched, (index) => [index, { index }]));
  for (const [index, earlier] of lastReplaced(corpus, history)) {
    // Once it is vouched for, a new input is soon just one of the unread.
    if (earlier.was !== 'absent' || unvouched.has(index) || newest.has(index)) changes.set(index, { index, earlier });
  }
  for (const index of state.verdicts.keys()) changes.delete(index);
  const byId = groupBy(history.flat(), ({ id }) => id);
  for (const former of state.awaiting()) {
    const earlier = byId.get(former.entry.id)?.findLast((one) => contentKey(seenOf(one)) === contentKey(former.entry));
    changes.set(former.index, { index: former.index, earlier: earlier ?? changes.get(former.index)?.earlier, former });
  }
  return [...changes.values()];
}

function traitsOf(earlier: EarlierExecution | undefined, now: Execution, mask: Mask): Set<string> {
  const plain = (kind: string): Set<string> => new Set([`=${kind}`]);
  if (!earlier) return plain('changed or new, and the history has no old output');
  if (earlier.was === 'absent') return plain('new input');
  if (earlier.was === 'crashed') return plain('no longer crashes');
  if (earlier.input?.hash !== now.input?.hash) return plain('the input changed');
  if (earlier.prediction?.label !== now.prediction?.label)
    return plain(`${earlier.prediction?.label} becomes ${now.prediction?.label}`);
  const [before, after] = [earlier.output?.text(), now.output?.text()];
  if (before?.trim() && after?.trim() === '') return plain('the output is now empty');
  return before === undefined || after === undefined
    ? plain('binary output changed')
    : traitsOfChange(mask(before, now.id), mask(after, now.id));
}

/** By earlier execution. Groups are made again after each verdict, and a diff is slow. */
const knownTraits = memoize<ReviewedCorpus, Map<EarlierExecution | undefined, Set<string>>>(() => new Map());

export const describeFormer = (former: Verdict | undefined): string =>
  !former ? 'not reviewed' : former.failed ? `failed with “${regionName(former.symptoms)}”` : 'passed';

/** Riskiest first. */
export function groupChanges(reviewed: ReviewedCorpus, changes: readonly Change[]): ChangeGroup[] {
  const { corpus, settings } = reviewed;
  const mask = maskerOf(settings);
  const kinds: { leader: Set<string>; common: string[]; changes: Change[] }[] = [];
  // The cheapest execution of each kind leads it, since a small output shows one change at a time.
  for (const change of changes.toSorted((a, b) => corpus.costs[a.index] - corpus.costs[b.index])) {
    const traits = getOrAdd(knownTraits(reviewed), change.earlier, () =>
      traitsOf(change.earlier, corpus.executions[change.index], mask),
    );
    const listed = [...traits];
    const isAlike = ({ leader }: (typeof kinds)[number]): boolean => {
      const shared = listed.filter((trait) => leader.has(trait)).length;
      return shared >= ALIKE * (traits.size + leader.size - shared);
    };
    let kind = kinds.find(isAlike) ?? kinds.at(MOST_KINDS);
    if (!kind)
      kinds.push(
        (kind = { leader: traits, common: kinds.length < MOST_KINDS ? listed : ['=other changes'], changes: [] }),
      );
    kind.common = kind.common.filter((trait) => trait[0] === '=' || traits.has(trait));
    kind.changes.push(change);
  }
  return kinds
    .flatMap(({ common, changes: members }) => {
      const worst =
        members.reduce((most, { former }) => Math.max(most, former?.loss ?? 0), 0) || defaultSeverity(settings).loss;
      return [...groupBy(members, ({ former }) => describeFormer(former))].map(([before, group]) => ({
        kind: describeTraits(common),
        before,
        stake:
          sum(group.map(({ index, former }) => corpus.weights[index] * (former?.loss || worst))) / corpus.totalWeight,
        changes: group,
      }));
    })
    .sort((a, b) => b.stake - a.stake);
}

/** The executions that ran normally and now crash, by their earlier verdict, until the crash is accepted. */
export function newCrashes(reviewed: ReviewedCorpus): ChangeGroupView[] {
  const { corpus, state, history, settings } = reviewed;
  const ranNormally = new Set(history.flat().flatMap(({ id, was }) => (was === 'normal' ? id : [])));
  const ids = [...crashedIds(corpus)].filter(
    (id) => (ranNormally.has(id) || state.departed.has(id)) && !isAcceptedCrash(reviewed, id),
  );
  const lossOf = (id: string): number => state.departed.get(id)?.loss || defaultSeverity(settings).loss;
  return Array.from(
    groupBy(ids, (id) => describeFormer(state.departed.get(id))),
    ([before, group]) => ({
      kind: 'now crashes',
      before,
      stake: sum(group.map(lossOf)) / (corpus.totalWeight + ids.length),
      ids: group,
      crashed: true,
    }),
  );
}

/** Executions that changed in the same way, had the same verdict or none, and have none now. */
export interface ChangeGroupView {
  /** The kind of change, in words. */
  kind: string;
  /** Their verdict before the change, in words. */
  before: string;
  /** The risk if they all fail. */
  stake: number;
  /** By rising cost. */
  ids: string[];
  /** They take no verdict. Their crash groups can be accepted. */
  crashed?: boolean;
}
