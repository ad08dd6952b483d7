import { InputError } from '../../core/base/errors';
import type { Interval } from '../../core/base/interval';
import { seededRandom, shuffled } from '../../core/base/random';
import { pairOf } from '../../core/checks/documents';
import { describeSignature, savedSignatures } from '../../core/checks/signatures';
import { groupChanges, newCrashes, unreviewedChanges, type ChangeGroup } from '../../core/review/changes/change-groups';
import { SPOT_CHECK_MOVE } from '../../core/review/changes/cohorts';
import type { Answer } from '../../core/review/log/entries';
import { assess } from '../../core/review/risk/assessment';
import { riskBefore } from '../../core/review/risk/risk-before';
import type { Lead } from '../../core/review/session/leads';
import type { ReviewSnapshot } from '../../core/review/session/views';
import type { ChangesView } from '../../protocol/review';
import { readSignature } from '../checks/signature';
import { findExecution } from '../store/views';
import { leadsOfChanges } from './change-leads';
import { editsApi } from './edits';
import type { Engine } from './engine';
import { snapshotOf } from './snapshot';

/** The risk before the last capture. A signature that is a command is not tried, since those run only on request. */
export const riskBeforeOf = async (engine: Engine): Promise<Interval | undefined> =>
  riskBefore(engine.reviewed, async (description, executions) => {
    const saved = savedSignatures(engine.reviewed).find(
      ({ signature }) => describeSignature(signature) === description,
    );
    if (!saved || saved.signature.command) return undefined;
    try {
      const readings = await readSignature(engine, saved.signature, executions.map(pairOf));
      return executions.filter((_, position) => readings[position].matches);
    } catch (error) {
      // A pattern that runs away on an old output must not cost the whole report.
      if (error instanceof InputError) return undefined;
      throw error;
    }
  });

const groupsOf = ({ reviewed }: Engine): ChangeGroup[] => groupChanges(reviewed, unreviewedChanges(reviewed));

const idsOf = ({ corpus }: Engine, { changes }: ChangeGroup): string[] =>
  changes.map(({ index }) => corpus.executions[index].id);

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

export const changesApi = {
  changeGroups: (engine: Engine): ChangesView['groups'] => [
    ...newCrashes(engine.reviewed),
    ...groupsOf(engine).map((group) => ({
      kind: group.kind,
      before: group.before,
      stake: group.stake,
      ids: idsOf(engine, group),
    })),
  ],

  riskChange: async (engine: Engine): Promise<Omit<ChangesView, 'groups'>> => ({
    risk: assess(engine.reviewed, engine.strategyInUse).risk,
    riskBefore: await riskBeforeOf(engine),
  }),

  /** Queues the changed executions as diffs: all of them, or the group of `id`, with that one first. */
  reviewChanges(engine: Engine, { id }: { id?: string }): ReviewSnapshot {
    const leads = id === undefined ? everyChange(engine) : leadsOfChanges(engine, [changeGroupWith(engine, id)]);
    if (leads.length === 0) throw new InputError('no changed execution awaits review');
    const first = engine.corpus.indexOf.get(id ?? '');
    engine.request(leads.toSorted((a, b) => Number(b.index === first) - Number(a.index === first)));
    return snapshotOf(engine.activeSession);
  },

  /** Returns how many executions got the verdict. */
  judgeChanges(engine: Engine, { id, answer }: { id: string; answer: Omit<Answer, 'id'> }): number {
    const ids = idsOf(engine, changeGroupWith(engine, id));
    editsApi.judge(engine, { ids, answer });
    return ids.length;
  },
};
