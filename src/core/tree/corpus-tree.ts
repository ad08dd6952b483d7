import { getOrAdd, memoize } from '../collections';
import type { Corpus } from '../corpus/corpus';
import type { ProfileKind } from '../corpus/profile-key';
import { buildTree } from './build-tree';
import { treeFeaturesOf, type TreeFeatures } from './features';
import { leavesUnder, orderLeaves, sumUpwards, type Tree } from './tree';

/** The tree of a review. Leaf i is execution i. */
export interface CorpusTree extends Tree {
  readonly features: TreeFeatures;
  /** See `orderLeaves`. */
  readonly order: Uint32Array;
  readonly starts: Uint32Array;
  /** For each node, the executions under it, copies included. */
  readonly weights: Uint32Array;
}

export interface CorpusTreeOptions {
  linkage?: string;
  profile?: ProfileKind;
  /** With more distinct profiles than this, the tree is approximate. */
  exactUpTo: number;
}

const treesOf = memoize((_corpus: Corpus) => new Map<string, CorpusTree>());

/** Built once for each corpus and set of options. */
export function corpusTree(corpus: Corpus, options: CorpusTreeOptions): CorpusTree {
  const { linkage = 'single', profile = 'functions', exactUpTo } = options;
  return getOrAdd(treesOf(corpus), `${linkage} ${profile} ${exactUpTo}`, () => {
    const features = treeFeaturesOf(corpus, profile);
    const tree = buildTree(features.sets, { linkage, weights: corpus.weights, exactUpTo });
    const weights = new Uint32Array(tree.leaves + tree.left.length);
    weights.set(corpus.weights);
    return { ...tree, ...orderLeaves(tree), features, weights: sumUpwards(tree, weights) };
  });
}

export const membersOf = (tree: CorpusTree, node: number): Uint32Array =>
  tree.order.subarray(tree.starts[node], tree.starts[node] + leavesUnder(tree, node));
