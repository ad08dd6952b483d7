import TinyQueue from 'tinyqueue';
import type { Random } from '../random';
import { purityOf, type Cluster, type Pruning } from './pruning';
import { childrenOf, sumUpwards } from './tree';

/** CostHSAL's draw from a pruning: algorithms 2 to 4 of the CARIAL paper. */
export class Survey {
  /** For each node, the number and the cost of the open executions under it. */
  private readonly counts: Float64Array;
  private readonly totals: Float64Array;

  constructor(
    private readonly pruning: Pruning,
    private readonly costs: Float64Array,
  ) {
    this.counts = new Float64Array(pruning.tree.weights.length);
    this.totals = new Float64Array(pruning.tree.weights.length);
  }

  draw(open: Uint8Array, random: Random): { index: number; probability: number; cluster: Cluster } {
    const { tree } = this.pruning;
    this.counts.set(open);
    for (let index = 0; index < open.length; index++) this.totals[index] = open[index] * this.costs[index];
    sumUpwards(tree, this.counts);
    sumUpwards(tree, this.totals);
    const cluster = this.selectCluster();
    return { ...this.sampleTestCase(cluster.node, random), cluster };
  }

  /** Goes down the clusters, largest and least pure first, for as long as they get cheaper. */
  private selectCluster(): Cluster {
    const { clusters, tree } = this.pruning;
    const priorities = new Float64Array(clusters.length);
    const places: number[] = [];
    clusters.forEach(({ node, tally }, place) => {
      priorities[place] = tree.weights[node] * (1 - purityOf(tally));
      if (this.counts[node] > 0) places.push(place);
    });
    const ranking = new TinyQueue(places, (a, b) => priorities[b] - priorities[a] || a - b);
    let cheapest = clusters[ranking.pop()!];
    while (ranking.length > 0) {
      const cluster = clusters[ranking.pop()!];
      if (this.meanSampleCost(cluster.node) >= this.meanSampleCost(cheapest.node)) break;
      cheapest = cluster;
    }
    return cheapest;
  }

  private meanSampleCost(node: number): number {
    return this.counts[node] > 0 ? this.totals[node] / this.counts[node] : Infinity;
  }

  /** Walks down to a leaf, taking each child in inverse proportion to its mean cost. */
  private sampleTestCase(node: number, random: Random): { index: number; probability: number } {
    const { tree } = this.pruning;
    let probability = 1;
    while (node >= tree.leaves) {
      const [left, right] = childrenOf(tree, node);
      const leftChance = 1 / (1 + this.meanSampleCost(left) / this.meanSampleCost(right));
      const goesLeft = random() < leftChance;
      node = goesLeft ? left : right;
      probability *= goesLeft ? leftChance : 1 - leftChance;
    }
    return { index: node, probability };
  }
}
