import { clusterDetail, pruningViews } from '../../../core/tree/cluster-views';
import { corpusTree } from '../../../core/tree/corpus-tree';
import { Pruning } from '../../../core/tree/pruning';
import type { ClusterDetail, ClusterView } from '../../../core/views/dashboard';
import type { Engine } from '../engine';

/** Whichever strategy chose them, the verdicts so far prune the tree as they would CostHSAL's. */
function pruningOf({ corpus, reviewed, strategyInUse }: Engine): Pruning {
  const pruning = new Pruning(corpusTree(corpus, strategyInUse.setup));
  for (const observation of reviewed.state.observations) pruning.observe(observation);
  return pruning;
}

export const pruningApi = {
  /** Largest first. */
  pruning: (engine: Engine): ClusterView[] => pruningViews(pruningOf(engine)),

  cluster: (engine: Engine, { node }: { node: number }): ClusterDetail =>
    clusterDetail(engine.corpus, pruningOf(engine), engine.reviewed.state.observations, node),
};
