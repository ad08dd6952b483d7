import { groupBy, range } from '../../collections';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { embeddingsOf } from '../../embedding/embeddings';
import { principalComponents } from '../../embedding/principal-components';
import type { Vectors } from '../../embedding/vectors';
import { hdbscan, NOISE } from './hdbscan';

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
