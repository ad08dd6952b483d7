import { getOrAdd, memoize, range } from '../../base/collections';
import type { Corpus, Execution } from '../../corpus/corpus';
import { parseProfileKey, type ProfileKind } from '../../corpus/profile-key';
import { selectSets, SparseSetsBuilder, type SparseSets } from '../../corpus/sparse-sets';
import { buildTree } from './build-tree';
import { leavesUnder, orderLeaves, sumUpwards, type Tree } from './tree';

/** What the review's tree compares: a set of features for each execution, and the features' names. */
interface TreeFeatures {
  sets: SparseSets;
  names: readonly string[];
}

const KEY_KINDS = { functions: 'function', lines: 'line' } satisfies Record<ProfileKind, string>;
const TEXT_SAMPLE = 4096;
const PUNCTUATION = /[^\p{L}\p{N} \n]/gu;

/** How many of `members` hold each feature. */
export function countHolders({ offsets, items, universe }: SparseSets, members: Iterable<number>): Uint32Array {
  const counts = new Uint32Array(universe);
  for (const set of members) for (let at = offsets[set], end = offsets[set + 1]; at < end; at++) counts[items[at]]++;
  return counts;
}

/** The first of these that tells executions apart: profile keys of the `kind`, all keys, what the executions show. */
function treeFeaturesOf(corpus: Corpus, kind: ProfileKind): TreeFeatures {
  const { profiles, profileKeys: names } = corpus;
  const everyone = range(corpus.size);
  const holders = countHolders(profiles, everyone);
  const varies = (key: number): boolean => holders[key] > 0 && holders[key] < corpus.size;
  const ofKind = Uint8Array.from(names, (name) => Number(parseProfileKey(name).kind === KEY_KINDS[kind]));
  if (ofKind.some((kept, key) => kept && varies(key))) return { sets: selectSets(profiles, everyone, ofKind), names };
  if (names.some((_, key) => varies(key))) return { sets: profiles, names };

  const positions = new Map<string, number>();
  const sets = new SparseSetsBuilder();
  for (const execution of corpus.executions) {
    for (const name of outwardFeatures(execution)) sets.add(getOrAdd(positions, name, () => positions.size));
    sets.endSet();
  }
  return { sets: sets.build(positions.size), names: [...positions.keys()] };
}

function outwardFeatures(execution: Execution): string[] {
  const { prediction } = execution;
  if (prediction) {
    const { [prediction.label]: confidence, ...others } = prediction.probabilities ?? {};
    const [runnerUp] = Object.entries(others).sort((a, b) => b[1] - a[1]);
    return [
      `predicted ${prediction.label}`,
      ...(runnerUp ? [`runner-up ${runnerUp[0]}`] : []),
      ...[50, 70, 90].filter((percent) => confidence * 100 < percent).map((percent) => `under ${percent}% confident`),
    ];
  }
  return (['input', 'output'] as const).flatMap((side) => {
    const content = execution[side];
    if (!content) return [];
    const marks = new Set(content.text()?.slice(0, TEXT_SAMPLE).match(PUNCTUATION));
    return [
      `${side} of ${String(content.bytes).length}-digit size`,
      ...[...marks].map((mark) => `${JSON.stringify(mark)} in the ${side}`),
    ];
  });
}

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
