import TinyQueue from 'tinyqueue';
import { corpusTree, membersOf, type CorpusTree } from '../../analysis/tree/corpus-tree';
import { childrenOf, sumUpwards } from '../../analysis/tree/tree';
import { getOrAdd, sum } from '../../base/collections';
import { plural, regionKey } from '../../base/format';
import type { Random } from '../../base/random';
import type { Corpus } from '../../corpus/corpus';
import { withInterval, type PointStrategy } from '../common/point-estimates';
import type { StrategyKind } from '../common/strategy';
import { Pruning, purityOf, type Cluster, type Tally } from './pruning';

/** CostHSAL's draw from a pruning: algorithms 2 to 4 of the CARIAL paper. */
class Survey {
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

/** The confirmed failures that have one set of symptoms. */
interface Confirmed {
  symptoms: readonly string[];
  /** Copies included. */
  failures: number;
  loss: number;
}

function explain(size: number, { verdicts, passes }: Tally): string {
  if (size === 1) return 'It is a cluster of its own, which has no verdict yet.';
  const known =
    verdicts === 0
      ? 'that has no verdict yet'
      : `in which ${verdicts - passes} of ${plural(verdicts, 'review')} failed`;
  return `It was drawn, favouring cheap reviews, from a cluster of ${plural(size, 'execution')} ${known}.`;
}

/** Algorithm 1 of the CARIAL paper, except that it goes on drawing when the pruning looks pure. */
function costHsal(corpus: Corpus, tree: CorpusTree): PointStrategy {
  const pruning = new Pruning(tree);
  const survey = new Survey(pruning, corpus.costs);
  const reviewed = new Uint8Array(corpus.size);
  const confirmed = new Map<string, Confirmed>();

  /** Each region, with the executions not yet reviewed in the clusters that have its label. */
  function estimate(visit?: (key: string, index: number, chance: number) => void) {
    const regions = new Map([...confirmed].map(([key, region]) => [key, { ...region, estimated: 0 }]));
    const keys = new Map<readonly string[], string>();
    const add = ({ node }: Cluster, evidence: Tally): void => {
      const key = getOrAdd(keys, evidence.symptoms, () => regionKey(evidence.symptoms));
      const region = regions.get(key)!;
      for (const index of membersOf(tree, node)) {
        if (reviewed[index]) continue;
        region.estimated += corpus.weights[index];
        // Laplace's rule: one failure in one review is not a certainty.
        visit?.(key, index, (evidence.votes + 1) / (evidence.verdicts + 2));
      }
    };
    for (const cluster of pruning.clusters) {
      const evidence = pruning.evidenceFor(cluster);
      if (evidence.votes > evidence.passes) add(cluster, evidence);
    }
    return [...regions].map(([key, { symptoms, failures, loss, estimated }]) => ({
      key,
      symptoms,
      failures: failures + estimated,
      risk: ((loss / failures) * (failures + estimated)) / corpus.totalWeight,
    }));
  }

  return {
    addVerdict(verdict) {
      const { index, failed, symptoms, loss } = verdict;
      reviewed[index] = 1;
      pruning.addVerdict(verdict);
      if (!failed) return;
      const region = getOrAdd(confirmed, regionKey(symptoms), () => ({ symptoms, failures: 0, loss: 0 }));
      region.failures += corpus.weights[index];
      region.loss += corpus.weights[index] * loss;
    },
    next(open, random) {
      const { index, probability, cluster } = survey.draw(open, random);
      return { index, probability, move: 'survey', why: explain(tree.weights[cluster.node], cluster.tally) };
    },
    risk: () => sum(estimate().map(({ risk }) => risk)),
    regions() {
      const likely = new Map<string, { index: number; chance: number }[]>();
      const regions = estimate((key, index, chance) => getOrAdd(likely, key, () => []).push({ index, chance }));
      return regions.map(({ key, ...region }) => ({ ...region, likely: likely.get(key) ?? [] }));
    },
  };
}

const costhsal: StrategyKind = {
  description: "The CARIAL paper's method: cheap executions from large, mixed clusters of similar profiles.",
  create: (corpus, settings, { linkage, profile }) =>
    withInterval(
      corpus,
      settings,
      costHsal(corpus, corpusTree(corpus, { linkage, profile, exactUpTo: settings.exactTreeUpTo })),
    ),
};

export const costHsalStrategies = { costhsal };
