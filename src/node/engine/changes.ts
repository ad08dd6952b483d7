import { InputError } from '../../core/base/errors';
import type { Interval } from '../../core/base/statistics';
import { pairOf } from '../../core/checks/documents';
import { describeSignature, savedSignatures } from '../../core/checks/signatures';
import { newCrashes, type ChangeGroup } from '../../core/review/changes/change-groups';
import type { Answer } from '../../core/review/log/entries';
import { assess } from '../../core/review/risk/assessment';
import { riskBefore } from '../../core/review/risk/risk-before';
import type { OfferView } from '../../core/review/session/views';
import type { ChangesView } from '../../protocol/review';
import { readSignature } from '../checks/signature';
import { executionView } from '../store/views';
import { changeGroupWith, groupsOf, leadsOfChanges } from './change-leads';
import { editsApi } from './edits';
import type { Engine } from './engine';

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

const idsOf = ({ corpus }: Engine, { changes }: ChangeGroup): string[] =>
  changes.map(({ index }) => corpus.executions[index].id);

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

  /** Each execution of the group that holds this one, as a review would offer it. */
  changeOffers: (engine: Engine, { id }: { id: string }): OfferView[] =>
    leadsOfChanges(engine, [changeGroupWith(engine, id)]).map(({ index, why, comparison }) => ({
      execution: executionView(engine.reviewed, engine.corpus.executions[index].id),
      why,
      highlights: [],
      comparison: comparison?.(),
    })),

  riskChange: async (engine: Engine): Promise<Omit<ChangesView, 'groups'>> => ({
    risk: assess(engine.reviewed, engine.strategyInUse).risk,
    riskBefore: await riskBeforeOf(engine),
  }),

  /** Returns how many executions got the verdict. */
  judgeChanges(engine: Engine, { id, answer }: { id: string; answer: Omit<Answer, 'id'> }): number {
    const ids = idsOf(engine, changeGroupWith(engine, id));
    editsApi.judge(engine, { ids, answer });
    return ids.length;
  },
};
