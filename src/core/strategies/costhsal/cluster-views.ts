import TinyQueue from 'tinyqueue';
import { countHolders, membersOf, type CorpusTree } from '../../analysis/tree/corpus-tree';
import { childrenOf } from '../../analysis/tree/tree';
import { memoize, range, sum } from '../../base/collections';
import { InputError } from '../../base/errors';
import type { Corpus } from '../../corpus/corpus';
import type { BareVerdict } from '../common/strategy';
import { purityOf, type Cluster, type Pruning, type Tally } from './pruning';

const MOST_TRAITS = 3;
const MOST_ON_A_SCREEN = 40;
const MOST_PARTS = 12;
const MOST_MEMBERS = 200;
/** Traits are judged on at most about this many members. */
const TRAIT_SAMPLE = 500;

const holdersIn = memoize((tree: CorpusTree) => countHolders(tree.features.sets, range(tree.leaves)));

/** The features that most members have and most executions lack, rarest first. */
function traitsOf(tree: CorpusTree, node: number): string[] {
  const { sets, names } = tree.features;
  const members = membersOf(tree, node);
  const step = Math.ceil(members.length / TRAIT_SAMPLE);
  const overall = holdersIn(tree);
  const within = new Map<number, number>();
  for (let i = 0; i < members.length; i += step) {
    for (let at = sets.offsets[members[i]]; at < sets.offsets[members[i] + 1]; at++) {
      const feature = sets.items[at];
      if (overall[feature] <= (tree.leaves + members.length) / 2)
        within.set(feature, (within.get(feature) ?? 0) + step);
    }
  }
  const lift = (feature: number): number => Math.min(members.length, within.get(feature)!) ** 2 / overall[feature];
  return [...within.keys()]
    .filter((feature) => members.length < tree.leaves && within.get(feature)! > members.length * 0.75)
    .sort((a, b) => lift(b) - lift(a))
    .slice(0, MOST_TRAITS)
    .map((feature) => names[feature]);
}

function viewOf({ tree }: Pruning, node: number, tally: Tally, { symptoms }: Tally): ClusterView {
  const { passes, verdicts } = tally;
  return {
    node,
    size: tree.weights[node],
    passes,
    failures: verdicts - passes,
    symptoms,
    purity: purityOf(tally),
    traits: traitsOf(tree, node),
  };
}

/** Clusters with failures come first, so that none is left for a later screen for being small. */
export function pruningScreen(pruning: Pruning, skipped: number): ClusterScreen {
  const sizeOf = ({ node }: Cluster): number => pruning.tree.weights[node];
  const fails = ({ tally }: Cluster): number => Number(tally.verdicts > tally.passes);
  const ranked = pruning.clusters.toSorted((a, b) => fails(b) - fails(a) || sizeOf(b) - sizeOf(a));
  const rest = ranked.slice(skipped + MOST_ON_A_SCREEN);
  return {
    parts: ranked
      .slice(skipped, skipped + MOST_ON_A_SCREEN)
      .map((cluster) => viewOf(pruning, cluster.node, cluster.tally, pruning.evidenceFor(cluster)))
      .sort((a, b) => b.size - a.size),
    rest: rest.length > 0 ? { count: rest.length, size: sum(rest.map(sizeOf)) } : undefined,
  };
}

/** A node with no verdicts shows the label that its cluster has. */
function nodeView(pruning: Pruning, node: number): ClusterView {
  const tally = pruning.tallyOf(node);
  const evidence =
    tally.verdicts > 0 ? tally : pruning.evidenceFor(pruning.clusterOf(membersOf(pruning.tree, node)[0]));
  return viewOf(pruning, node, tally, evidence);
}

/** Splits the largest part until there are enough. */
function partsOf(tree: CorpusTree, node: number): number[] {
  const bySize = (a: number, b: number): number => tree.weights[b] - tree.weights[a];
  const rank = (part: number): number => (part < tree.leaves ? 0 : tree.weights[part]);
  const parts = new TinyQueue(childrenOf(tree, node), (a, b) => rank(b) - rank(a));
  while (parts.length > 0 && parts.length < MOST_PARTS && parts.peek()! >= tree.leaves) {
    for (const child of childrenOf(tree, parts.pop()!)) parts.push(child);
  }
  return parts.data.toSorted(bySize);
}

export function clusterDetail(
  corpus: Corpus,
  pruning: Pruning,
  verdicts: readonly BareVerdict[],
  node: number,
): ClusterDetail {
  const { tree } = pruning;
  if (tree.weights[node] === undefined) throw new InputError(`the cluster tree has no node ${node}`);
  const outcomes = new Map(
    verdicts.map(({ index, failed }) => [index, failed ? ('fail' as const) : ('pass' as const)]),
  );
  const members = [...membersOf(tree, node)]
    .sort((a, b) => Number(outcomes.has(b)) - Number(outcomes.has(a)) || corpus.costs[a] - corpus.costs[b])
    .slice(0, MOST_MEMBERS);
  return {
    ...nodeView(pruning, node),
    parts: partsOf(tree, node).map((part) => nodeView(pruning, part)),
    members: members.map((index) => ({ id: corpus.executions[index].id, verdict: outcomes.get(index) })),
  };
}

/** A node of the cluster tree. */
export interface ClusterView {
  node: number;
  /** Executions under it, copies included. */
  size: number;
  passes: number;
  failures: number;
  /** The symptoms of its majority label. Empty where that is a pass. */
  symptoms: readonly string[];
  /** The lower bound on the majority label's share. */
  purity: number;
  /** What its executions cover that most others do not. */
  traits: string[];
}

/** As many clusters as fit on one screen. */
export interface ClusterScreen {
  /** Largest first. */
  parts: ClusterView[];
  /** The clusters that are left for later screens, and their executions. */
  rest?: { count: number; size: number };
}

export interface ClusterDetail extends ClusterView {
  /** A few large clusters that partition it, to click further into. Empty for a leaf. */
  parts: ClusterView[];
  /** Reviewed members first, then by rising cost. At most 200. */
  members: { id: string; verdict?: 'pass' | 'fail' }[];
}
