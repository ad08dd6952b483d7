import { kmeans } from 'ml-kmeans';
import { embeddingsOf } from '../analysis/embedding/embeddings';
import { topWords } from '../analysis/embedding/terms';
import { normalise, similarityTo, spreadSample, vectorAt, type Vectors } from '../analysis/embedding/vectors';
import { groupBy, maxBy, range } from '../base/collections';
import type { Corpus } from '../corpus/corpus';
import { DEFAULT_GROUPS, type Group } from './views';

const WORDS = 5;
const CANDIDATE_WORDS = 20;
/** Centres and names come from a sample of this size, so that a search that finds thousands is as quick. */
const SAMPLE = 150;
const FEWEST_IN_A_GROUP = 3;
const ROUNDS = 15;

const sampleOf = (indices: readonly number[]): number[] =>
  spreadSample(indices.length, SAMPLE).map((at) => indices[at]);

function centresOf(vectors: Vectors, indices: readonly number[], most: number): Float32Array[] {
  const points = sampleOf(indices).map((index) => Array.from(vectorAt(vectors, index)));
  // k-means++ cannot draw more centres than there are distinct points.
  const distinct = new Set(
    points.map((point) => point.reduce((total, value, d) => total + value * Math.sin(d + 1), 0)),
  );
  const count = Math.min(most, distinct.size, Math.floor(indices.length / FEWEST_IN_A_GROUP));
  if (count < 2) return [];
  const { centroids } = kmeans(points, count, { seed: 1, maxIterations: ROUNDS });
  return centroids.map((centre) => normalise(Float32Array.from(centre)));
}

/** k-means groups, named by their top words. Ranked executions keep their order; others go most typical first. */
export function groupExecutions(
  corpus: Corpus,
  indices: readonly number[],
  { most = DEFAULT_GROUPS, isRanked = false } = {},
): Group[] {
  const { executions: vectors } = embeddingsOf(corpus);
  const centres = centresOf(vectors, indices, most);
  const positions = range(centres.length);
  const placed = indices.map((index) => {
    const fits = centres.map((centre) => similarityTo(vectors, index, centre));
    const group = maxBy(positions, (at) => fits[at]) ?? 0;
    return { index, group, fit: fits[group] ?? 0 };
  });
  if (!isRanked) placed.sort((a, b) => b.fit - a.fit);
  const groups = [...groupBy(placed, ({ group }) => group).values()].map((members) =>
    members.map(({ index }) => index),
  );
  if (!isRanked) groups.sort((a, b) => b.length - a.length);
  const candidates = groups.map((members) => topWords(corpus, sampleOf(members), CANDIDATE_WORDS));
  // A word that all groups have, such as the one searched for, tells none from another.
  const isShared = (word: string): number => Number(candidates.every((words) => words.includes(word)));
  return groups.map((members, at) => ({
    words: candidates[at].toSorted((a, b) => isShared(a) - isShared(b)).slice(0, WORDS),
    ids: members.map((index) => corpus.executions[index].id),
  }));
}
