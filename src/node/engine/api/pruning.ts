import { memoize } from '../../../core/collections';
import type { ReviewState } from '../../../core/review/state';
import { clusterDetail, pruningScreen } from '../../../core/tree/cluster-views';
import { corpusTree, type CorpusTree } from '../../../core/tree/corpus-tree';
import { Pruning } from '../../../core/tree/pruning';
import type { ClusterDetail, ClusterScreen } from '../../../core/views/dashboard';
import type { Engine } from '../engine';

const keptFor = memoize(
  (_: ReviewState) => new Map<CorpusTree, { pruning: Pruning; revision: number; seen: number }>(),
);

/** Whichever strategy chose them, the verdicts so far prune the tree as they would CostHSAL's. */
function pruningOf({ corpus, settings, reviewed: { state }, strategyInUse }: Engine): Pruning {
  const tree = corpusTree(corpus, { ...strategyInUse.setup, exactUpTo: settings.exactTreeUpTo });
  const { observations, revision } = state;
  let kept = keptFor(state).get(tree);
  if (kept?.revision !== revision) keptFor(state).set(tree, (kept = { pruning: new Pruning(tree), revision, seen: 0 }));
  while (kept.seen < observations.length) kept.pruning.observe(observations[kept.seen++]);
  return kept.pruning;
}

export const pruningApi = {
  pruning: (engine: Engine, { skipped }: { skipped: number }): ClusterScreen =>
    pruningScreen(pruningOf(engine), skipped),

  cluster: (engine: Engine, { node }: { node: number }): ClusterDetail =>
    clusterDetail(engine.corpus, pruningOf(engine), engine.reviewed.state.observations, node),
};
