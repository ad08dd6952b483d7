import { memoize } from '../base/collections';
import type { Corpus } from '../corpus/corpus';
import { setAt } from '../corpus/sparse-sets';
import { embeddingsOf } from './embedding/embeddings';
import { addScaled, highest, meanVector, normalise, similarityTo, vectorAt } from './embedding/vectors';
import { featuresOf, holderCount, sumsOver, type Features } from './features/features';

/** What some examples have in common. */
export interface Concept {
  members: readonly number[];
  /** Typed examples. */
  texts: readonly string[];
  /** Examples of what it is not. */
  dismissed: readonly number[];
}

/** How alike an execution is to the target: a cosine, which is 0 or less if they have nothing in common. */
type Similarity = (index: number) => number;

/** How far dismissed executions push a concept away: Rocchio's weight. */
const DISMISSED_WEIGHT = 0.25;

/** A feature's squared length is sqrt(prior / holders), so a rare one of a telling family counts most. */
const featureSpaceOf = memoize((features: Features) => {
  const squares = features.priors.map((prior, feature) => Math.sqrt(prior / holderCount(features, feature)));
  return { squares, norms: sumsOver(features, squares).map(Math.sqrt) };
});

function byFeatures(features: Features, target: number): Similarity {
  const { squares, norms } = featureSpaceOf(features);
  const shared = new Float64Array(norms.length);
  for (const feature of setAt(features.ofExecution, target)) {
    for (const holder of setAt(features.holders, feature)) shared[holder] += squares[feature];
  }
  return (index) => shared[index] && shared[index] / norms[index] / norms[target];
}

/** Undefined if no example has anything to embed. */
function centreOf(corpus: Corpus, { members, texts, dismissed }: Concept): Float32Array | undefined {
  const { executions, embedText } = embeddingsOf(corpus);
  const centre = meanVector(executions, members);
  for (const vector of texts.map(embedText)) if (vector) addScaled(centre, vector, 1 / (members.length || 1));
  if (centre.every((value) => value === 0)) return undefined;
  addScaled(normalise(centre), meanVector(executions, dismissed), -DISMISSED_WEIGHT);
  return normalise(centre);
}

export const isEmptyConcept = (corpus: Corpus, concept: Concept): boolean => !centreOf(corpus, concept);

/**
 * A program's defects follow the shapes in its texts and the code that ran, so its executions are compared by their
 * features. A prediction and a concept are about a topic, which features miss, so they are compared by embeddings.
 */
export function similarityOf(corpus: Corpus, target: number | Concept): Similarity {
  if (typeof target === 'number' && !corpus.isClassifier) return byFeatures(featuresOf(corpus), target);
  const { executions } = embeddingsOf(corpus);
  const centre = typeof target === 'number' ? vectorAt(executions, target) : centreOf(corpus, target);
  return (index) => (centre ? similarityTo(executions, index, centre) : 0);
}

/** Of the executions whose `among` is not 0, those most like the target, nearest first. None is wholly unlike it. */
export function nearest(corpus: Corpus, target: number | Concept, among: Uint8Array, count: number): number[] {
  const similarity = similarityOf(corpus, target);
  return highest(corpus.size, count, (index) => (among[index] && index !== target ? similarity(index) : -Infinity))
    .filter(({ score }) => score > 0)
    .map(({ index }) => index);
}
