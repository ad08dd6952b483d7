import { groupBy } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { generalise } from '../corpus/crashes';
import type { Choice } from '../strategies/strategy';
import type { Comparison } from '../views/execution';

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
