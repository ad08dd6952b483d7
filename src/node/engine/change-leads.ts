import {
  describeFormer,
  groupChanges,
  unreviewedChanges,
  type Change,
  type ChangeGroup,
} from '../../core/changes/change-groups';
import type { Lead } from '../../core/review/lead';
import { contentView } from './content-view';
import type { Engine } from './engine';

export const CHANGED_MOVE = 'changed';

function leadOf(engine: Engine, { index, earlier, former }: Change, kind: string): Lead {
  const inputChanged = earlier?.input?.hash !== engine.corpus.executions[index].input?.hash;
  return {
    index,
    move: CHANGED_MOVE,
    why: `It changed in a new capture: ${kind}. Before, it ${former ? '' : 'was '}${describeFormer(former)}.`,
    comparison: () =>
      earlier?.output && {
        title: 'Earlier capture',
        output: contentView(earlier.output),
        input: inputChanged && earlier.input ? contentView(earlier.input) : undefined,
      },
    expectedSymptoms: former?.failed ? former.symptoms : undefined,
  };
}

export const leadsOfChanges = (engine: Engine, groups: readonly ChangeGroup[]): Lead[] =>
  groups.flatMap(({ kind, changes }) => changes.map((change) => leadOf(engine, change, kind)));

/** Every review begins with the executions whose verdict a new capture has outdated. */
export async function outdatedVerdicts(engine: Engine): Promise<Lead[]> {
  const changes = unreviewedChanges(engine.reviewed, await engine.history()).filter(({ former }) => former);
  return leadsOfChanges(engine, groupChanges(engine.reviewed, changes));
}
