import { groupChanges, unreviewedChanges, type ChangeGroup } from '../../../core/changes/change-groups';
import { riskOf } from '../../../core/changes/unread-changes';
import { InputError } from '../../../core/errors';
import type { Answer } from '../../../core/review/answer';
import type { ChangesView } from '../../../core/views/changes';
import type { ReviewSnapshot } from '../../../core/views/review';
import { leadsOfChanges } from '../change-leads';
import type { Engine } from '../engine';
import { findExecution } from '../find-execution';
import { riskBeforeOf } from '../risk-before';
import { editsApi } from './edits';
import { snapshotOf } from './review';

const groupsOf = async (engine: Engine): Promise<ChangeGroup[]> =>
  groupChanges(engine.reviewed, unreviewedChanges(engine.reviewed, await engine.history()));

const idsOf = ({ corpus }: Engine, { changes }: ChangeGroup): string[] =>
  changes.map(({ index }) => corpus.executions[index].id);

/** A group is named by any of its executions, since ranks shift as groups are judged. */
export async function changeGroupWith(engine: Engine, id: string): Promise<ChangeGroup> {
  const wanted = findExecution(engine.corpus, id).index;
  const group = (await groupsOf(engine)).find(({ changes }) => changes.some(({ index }) => index === wanted));
  if (!group) throw new InputError(`"${id}" is not a changed execution that awaits review`);
  return group;
}

export const changesApi = {
  changeGroups: async (engine: Engine): Promise<ChangesView['groups']> =>
    (await groupsOf(engine)).map((group) => ({
      kind: group.kind,
      before: group.before,
      stake: group.stake,
      ids: idsOf(engine, group),
    })),

  riskChange: async (engine: Engine): Promise<Omit<ChangesView, 'groups'>> => ({
    risk: riskOf(engine.reviewed, engine.strategyInUse),
    riskBefore: await riskBeforeOf(engine),
  }),

  /** Queues the changed executions as diffs: all of them, or the group of `id`, with that one first. */
  async reviewChanges(engine: Engine, { id }: { id?: string }): Promise<ReviewSnapshot> {
    const leads = leadsOfChanges(
      engine,
      id === undefined ? await groupsOf(engine) : [await changeGroupWith(engine, id)],
    );
    if (leads.length === 0) throw new InputError('no changed execution awaits review');
    const first = engine.corpus.indexOf.get(id ?? '');
    engine.request(leads.toSorted((a, b) => Number(b.index === first) - Number(a.index === first)));
    return snapshotOf(engine.activeSession);
  },

  /** Returns how many executions got the verdict. */
  async judgeChanges(engine: Engine, { id, answer }: { id: string; answer: Omit<Answer, 'id'> }): Promise<number> {
    const ids = idsOf(engine, await changeGroupWith(engine, id));
    editsApi.judge(engine, { ids, answer });
    return ids.length;
  },
};
