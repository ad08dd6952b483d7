import { DISTANCES } from '../../core/analysis/kernel/kernel';
import { buildTree, NEIGHBOURHOOD } from '../../core/analysis/tree/build-tree';
import { groupEqualSets } from '../../core/analysis/tree/columns';
import { LINKAGES } from '../../core/analysis/tree/linkages';
import { childrenOf, leavesUnder, orderLeaves, rootOf, type Tree } from '../../core/analysis/tree/tree';
import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import { PROFILE_KINDS } from '../../core/corpus/profile-key';
import { readCorpus } from '../store/read-corpus';
import { readSettings } from '../store/settings-file';

export interface TreeRequest {
  folder: string;
  linkage: string;
  distance: string;
  approximate?: boolean;
  /** Asks for a summary with this many clusters. */
  clusters?: number;
}

type TopCluster = { size: number; height: number; example: string };

interface TreeResult {
  ids: string[];
  tree: Tree;
  warning?: string;
  summary?: { distinct: number; clusters: TopCluster[] };
}

/** In distinct profiles. Single linkage takes a minute at its limit, and the others gigabytes at theirs. */
const MOST_EXACT = { single: 200_000, other: 50_000 };

export const treeChoices = (): Record<'linkages' | 'distances' | 'profiles', readonly string[]> => ({
  linkages: Object.keys(LINKAGES),
  distances: Object.keys(DISTANCES),
  profiles: PROFILE_KINDS,
});

/** The clusters that are left when the highest merges are undone, largest first. */
function topClusters(tree: Tree, ids: readonly string[], most: number): TopCluster[] {
  if (ids.length === 0) return [];
  const heightOf = (node: number): number => (node < tree.leaves ? 0 : tree.heights[node - tree.leaves]);
  const nodes = [rootOf(tree)];
  for (let top = rootOf(tree); nodes.length < most && heightOf(top) > 0; top--) {
    nodes.splice(nodes.indexOf(top), 1, ...childrenOf(tree, top));
  }
  const { order, starts } = orderLeaves(tree);
  return nodes
    .map((node) => ({ size: leavesUnder(tree, node), height: heightOf(node), example: ids[order[starts[node]]] }))
    .sort((a, b) => b.size - a.size);
}

/** Reads only the profiles, so it needs far less than an open corpus does. */
export async function clusterTree(request: TreeRequest, task?: Task): Promise<TreeResult> {
  const { folder, linkage, distance, approximate, clusters } = request;
  const corpus = await readCorpus(folder, await readSettings(folder), { ...task, profilesOnly: true });
  const { profiles, size } = corpus;
  const distinct = (): number => groupEqualSets(profiles).length;
  const most = linkage === 'single' ? MOST_EXACT.single : MOST_EXACT.other;
  if (!approximate && size > most && distinct() > most) {
    const limit = `an exact tree with ${linkage} linkage is limited to ${plural(most, 'distinct profile')}`;
    throw new InputError(`${limit}. Ask for an approximate one (--approximate)`, { file: folder });
  }
  const tree = buildTree(profiles, { linkage, distance, exactUpTo: approximate ? NEIGHBOURHOOD : undefined });
  const ids = corpus.executions.map(({ id }) => id);
  const lack = profiles.universe === 0 ? 'the corpus has no profiles, so every distance is 0' : undefined;
  return {
    ids,
    tree,
    warning: size === 0 ? 'every execution crashed, so the tree is empty' : lack,
    summary: clusters ? { distinct: distinct(), clusters: topClusters(tree, ids, clusters) } : undefined,
  };
}
