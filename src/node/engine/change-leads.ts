import type { EarlierExecution, Execution } from '../../core/corpus/corpus';
import type { Comparison } from '../../core/corpus/views';
import {
  describeFormer,
  groupChanges,
  unreviewedChanges,
  type Change,
  type ChangeGroup,
} from '../../core/review/changes/change-groups';
import type { Lead } from '../../core/review/session/leads';
import { contentView } from '../store/views';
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
  expectedSymptoms: former?.failed ? former.symptoms : undefined,
});

export const leadsOfChanges = (engine: Engine, groups: readonly ChangeGroup[]): Lead[] =>
  groups.flatMap(({ kind, changes }) => changes.map((change) => leadOf(engine, change, kind)));

/** Every review begins with the executions whose verdict a new capture has outdated. */
export function outdatedVerdicts(engine: Engine): Lead[] {
  const changes = unreviewedChanges(engine.reviewed).filter(({ former }) => former);
  return leadsOfChanges(engine, groupChanges(engine.reviewed, changes));
}
