import { embeddingsOf } from '../../analysis/embedding/embeddings';
import { principalComponents } from '../../analysis/embedding/lsa';
import type { Vectors } from '../../analysis/embedding/vectors';
import { childrenOf, leavesUnder, rootOf, treeOfJoins, type Join, type Tree } from '../../analysis/tree/tree';
import { groupBy, range } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { KdTree, squaredDistance } from './kd-tree';

export const NOISE = -1;
const MIXED = -1;
/** Equal points would otherwise have an infinite density. */
const LEAST_DISTANCE = 1e-9;

/** Each point's squared distance to the `count`th nearest, itself included. */
function coreDistances(points: Vectors, boxes: KdTree, count: number): Float64Array {
  const nearest = new Float64Array(count);
  const cores = new Float64Array(points.count);
  let point = 0;
  const enters = (_node: number, gap: number): boolean => gap < nearest[count - 1];
  function visit(other: number): void {
    const distance = squaredDistance(points, point, other);
    if (distance >= nearest[count - 1]) return;
    let at = count - 1;
    for (; at > 0 && nearest[at - 1] > distance; at--) nearest[at] = nearest[at - 1];
    nearest[at] = distance;
  }
  for (point of boxes.order) {
    nearest.fill(Infinity);
    boxes.search(point, enters, visit);
    cores[point] = nearest[count - 1];
  }
  return cores;
}

/** At each component's own point, its shortest squared edge to another and that edge's two ends. Elsewhere both are 0. */
function shortestEdges(
  points: Vectors,
  boxes: KdTree,
  cores: Float64Array,
  { components, componentOfBox }: Record<'components' | 'componentOfBox', Int32Array>,
): { shortest: Float64Array; ends: Uint32Array } {
  const shortest = new Float64Array(points.count).fill(Infinity);
  const ends = new Uint32Array(2 * points.count);
  let point = 0;
  let own = 0;
  const enters = (box: number, gap: number): boolean =>
    gap < shortest[own] && cores[point] < shortest[own] && componentOfBox[box] !== own;
  function visit(other: number): void {
    if (components[other] === own || cores[other] >= shortest[own]) return;
    const reach = Math.max(cores[point], cores[other], squaredDistance(points, point, other));
    if (reach >= shortest[own]) return;
    shortest[own] = reach;
    ends[2 * own] = point;
    ends[2 * own + 1] = other;
  }
  for (point of boxes.order) {
    own = components[point];
    boxes.search(point, enters, visit);
  }
  return { shortest, ends };
}

/** Borůvka's minimum spanning tree under the mutual reachability distance: each round at least halves the components. */
function joinByReachability(points: Vectors, minSamples: number, join: Join): void {
  const { count } = points;
  const boxes = new KdTree(points);
  const cores = coreDistances(points, boxes, Math.min(minSamples, count));
  const components = new Int32Array(count).map((_, point) => point);
  const componentOfBox = new Int32Array(boxes.nodes.length);
  function find(point: number): number {
    while (components[point] !== point) point = components[point] = components[components[point]];
    return point;
  }
  for (let left = count; left > 1;) {
    for (let point = 0; point < count; point++) components[point] = find(point);
    for (let box = boxes.nodes.length - 1; box >= 0; box--) {
      const { start, end, child } = boxes.nodes[box];
      const first = components[boxes.order[start]];
      const pure = child
        ? componentOfBox[child] === first && componentOfBox[child + 1] === first
        : boxes.order.subarray(start, end).every((member) => components[member] === first);
      componentOfBox[box] = pure ? first : MIXED;
    }
    const { shortest, ends } = shortestEdges(points, boxes, cores, { components, componentOfBox });
    for (let own = 0; own < count; own++) {
      const [a, b] = [ends[2 * own], ends[2 * own + 1]];
      if (find(a) === find(b)) continue;
      components[find(a)] = find(b);
      join(a, b, Math.sqrt(shortest[own]));
      left--;
    }
  }
}

interface Cluster {
  parent: number;
  /** The density at which it splits off. */
  birth: number;
  stability: number;
}

/** Keeps only the splits that leave two large parts. `lastClusters` has the last cluster that each leaf is in. */
function condense(tree: Tree, minClusterSize: number): { clusters: Cluster[]; lastClusters: Int32Array } {
  const clusters: Cluster[] = [{ parent: 0, birth: 0, stability: 0 }];
  const clusterOf = new Int32Array(rootOf(tree) + 1);
  const isLarge = (node: number): boolean => leavesUnder(tree, node) >= minClusterSize;
  for (let node = rootOf(tree); node >= tree.leaves; node--) {
    const parent = clusterOf[node];
    const children = childrenOf(tree, node);
    const density = 1 / Math.max(tree.heights[node - tree.leaves], LEAST_DISTANCE);
    const splits = children.every(isLarge);
    for (const child of children) {
      clusterOf[child] = splits ? clusters.push({ parent, birth: density, stability: 0 }) - 1 : parent;
      if (isLarge(node) && (splits || !isLarge(child))) {
        clusters[parent].stability += leavesUnder(tree, child) * (density - clusters[parent].birth);
      }
    }
  }
  return { clusters, lastClusters: clusterOf.subarray(0, tree.leaves) };
}

/** Each point's cluster, from 0, or `NOISE`: HDBSCAN with selection by excess of mass, as in scikit-learn. */
export function hdbscan(points: Vectors, options: { minClusterSize: number; minSamples: number }): Int32Array {
  const tree = treeOfJoins(points.count, (join) => joinByReachability(points, options.minSamples, join));
  const { clusters, lastClusters } = condense(tree, options.minClusterSize);
  const below = new Float64Array(clusters.length);
  for (let at = clusters.length - 1; at > 0; at--)
    below[clusters[at].parent] += Math.max(clusters[at].stability, below[at]);
  const labels = new Int32Array(clusters.length).fill(NOISE);
  for (let at = 1, count = 0; at < clusters.length; at++) {
    const { parent, stability } = clusters[at];
    labels[at] = labels[parent] === NOISE && stability >= below[at] ? count++ : labels[parent];
  }
  return lastClusters.map((cluster) => labels[cluster]);
}

/** Density means little in many dimensions, and a k-d tree is slow there. */
const DIMENSIONS = 4;
/** PACE's settings, which DMOS takes over: clusters of at least 80 among 10,000, and 4 samples to a core. */
const LEAST_CLUSTER_SHARE = 0.008;
const MIN_SAMPLES = 4;
/** Smaller clusters would be too many for a subset to have a few of each. */
const LEAST_CLUSTER_SIZE = 20;

interface Clustering {
  /** The reduced features, each scaled to run from 0 to 1. */
  points: Vectors;
  clusters: number[][];
  noise: number[];
}

function scaleToUnitRange(points: Vectors): Vectors {
  const { values, dimensions } = points;
  for (let d = 0; d < dimensions; d++) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = d; at < values.length; at += dimensions)
      [low, high] = [Math.min(low, values[at]), Math.max(high, values[at])];
    for (let at = d; at < values.length; at += dimensions) values[at] = (values[at] - low) / (high - low || 1);
  }
  return points;
}

/** Where HDBSCAN finds no cluster, the whole corpus is one. */
export const clusteringOf = kept('density-clusters', (corpus: Corpus): Clustering => {
  const points = scaleToUnitRange(principalComponents(embeddingsOf(corpus).executions, DIMENSIONS));
  const minClusterSize = Math.max(LEAST_CLUSTER_SIZE, Math.round(LEAST_CLUSTER_SHARE * corpus.size));
  const labels = hdbscan(points, { minClusterSize, minSamples: MIN_SAMPLES });
  const groups = groupBy(range(corpus.size), (index) => labels[index]);
  const noise = groups.get(NOISE) ?? [];
  groups.delete(NOISE);
  return groups.size > 0 ? { points, clusters: [...groups.values()], noise } : { points, clusters: [noise], noise: [] };
});
