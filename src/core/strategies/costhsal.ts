import { getOrAdd, sum } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { plural } from '../format';
import { regionKey } from '../review/verdict';
import { withInterval, type PointStrategy } from '../risk/with-interval';
import { corpusTree, membersOf, type CorpusTree } from '../tree/corpus-tree';
import { Pruning, type Cluster, type Tally } from '../tree/pruning';
import { Survey } from '../tree/survey';
import type { StrategyKind } from './strategy';

/** The observed failures that have one set of symptoms. */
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
export function costHsal(corpus: Corpus, tree: CorpusTree): PointStrategy {
  const pruning = new Pruning(tree);
  const survey = new Survey(pruning, corpus.costs);
  const observed = new Uint8Array(corpus.size);
  const confirmed = new Map<string, Confirmed>();

  /** Each region, with the executions not yet observed in the clusters that have its label. */
  function estimate(visit?: (key: string, index: number, chance: number) => void) {
    const regions = new Map([...confirmed].map(([key, region]) => [key, { ...region, estimated: 0 }]));
    const keys = new Map<readonly string[], string>();
    const add = ({ node }: Cluster, evidence: Tally): void => {
      const key = getOrAdd(keys, evidence.symptoms, () => regionKey(evidence.symptoms));
      const region = regions.get(key)!;
      for (const index of membersOf(tree, node)) {
        if (observed[index]) continue;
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
    observe(observation) {
      const { index, failed, symptoms, loss } = observation;
      observed[index] = 1;
      pruning.observe(observation);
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
