import { InputError } from '../../core/base/errors';
import { seededRandom, shuffled } from '../../core/base/random';
import type { EarlierExecution, Execution } from '../../core/corpus/corpus';
import type { Comparison } from '../../core/corpus/views';
import {
  describeFormer,
  groupChanges,
  unreviewedChanges,
  type Change,
  type ChangeGroup,
} from '../../core/review/changes/change-groups';
import { SPOT_CHECK_MOVE } from '../../core/review/changes/cohorts';
import type { Lead } from '../../core/review/session/leads';
import { contentView, findExecution } from '../store/views';
import type { Engine } from './engine';

export const CHANGED_MOVE = 'changed';

/** What an execution was before a capture, to show as a diff. */
export function comparisonWith(earlier: EarlierExecution | undefined, now: Execution): Comparison | undefined {
  const inputChanged = earlier?.input?.hash !== now.input?.hash;
  return (
    earlier?.output && {
      title: 'Earlier capture',
      output: contentView(earlier.output),
      input: inputChanged && earlier.input ? contentView(earlier.input) : undefined,
    }
  );
}

const leadOf = (engine: Engine, { index, earlier, former }: Change, kind: string): Lead => ({
  index,
  move: CHANGED_MOVE,
  why:
    earlier?.was === 'absent' && !former
      ? 'A new capture added it.'
      : `It changed in a new capture: ${kind}. Before, it ${former ? '' : 'was '}${describeFormer(former)}.`,
  comparison: () => comparisonWith(earlier, engine.corpus.executions[index]),
});

export const leadsOfChanges = (engine: Engine, groups: readonly ChangeGroup[]): Lead[] =>
  groups.flatMap(({ kind, changes }) => changes.map((change) => leadOf(engine, change, kind)));

/** Every review begins with the executions whose verdict a new capture has outdated. */
export function outdatedVerdicts(engine: Engine): Lead[] {
  const changes = unreviewedChanges(engine.reviewed).filter(({ former }) => former);
  return leadsOfChanges(engine, groupChanges(engine.reviewed, changes));
}

export const groupsOf = ({ reviewed }: Engine): ChangeGroup[] => groupChanges(reviewed, unreviewedChanges(reviewed));

/** A group is named by any of its executions, since ranks shift as groups are judged. */
export function changeGroupWith(engine: Engine, id: string): ChangeGroup {
  const { index: wanted, cause } = findExecution(engine.corpus, id);
  if (cause !== undefined) throw new InputError(`"${id}" takes no verdict, since it crashed: ${cause}`);
  const group = groupsOf(engine).find(({ changes }) => changes.some(({ index }) => index === wanted));
  if (!group) throw new InputError(`"${id}" is not a changed execution that awaits review`);
  return group;
}

/** One of each group and all that had a verdict, riskiest first. The rest come at random, so that a few vouch for all. */
function everyChange(engine: Engine): Lead[] {
  const groups = groupsOf(engine);
  const firsts = new Set(groups.map(({ changes }) => changes[0].index));
  const comesFirst = ({ index }: Lead): boolean => firsts.has(index) || engine.reviewed.state.former.has(index);
  const leads = leadsOfChanges(engine, groups);
  const rest = shuffled(
    seededRandom(engine.strategyInUse.setup.seed),
    leads.filter((lead) => !comesFirst(lead)),
  );
  return [...leads.filter(comesFirst), ...rest.map((lead) => ({ ...lead, move: SPOT_CHECK_MOVE }))];
}

export function changesAskedFor(engine: Engine, { id, ids }: { id?: string; ids?: string[] }): Lead[] {
  const first = engine.corpus.indexOf.get(id ?? '');
  const wanted = new Set(ids?.map((one) => engine.corpus.indexOf.get(one)));
  const leads = ids
    ? leadsOfChanges(engine, groupsOf(engine)).filter(({ index }) => wanted.has(index))
    : id === undefined
      ? everyChange(engine)
      : leadsOfChanges(engine, [changeGroupWith(engine, id)]);
  if (leads.length === 0) throw new InputError('no changed execution awaits review');
  return leads.toSorted((a, b) => Number(b.index === first) - Number(a.index === first));
}
