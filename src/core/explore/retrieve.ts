import type { Corpus } from '../corpus/corpus';
import { embeddingsOf } from '../embedding/embeddings';
import { nearestTo } from '../embedding/nearest';
import { addScaled, meanVector, normalise } from '../embedding/vectors';
import { InputError } from '../errors';
import { indicesOf, type ExecutionSet } from './set';

export const DEFAULT_RETRIEVED = 50;

/** How far dismissed executions push the query away: Rocchio's weight. */
const DISMISSED_WEIGHT = 0.25;

function lackOf({ texts, members }: ExecutionSet, present: number): string {
  if (texts.length > 0) return 'the corpus has none of its words';
  if (present > 0) return 'it has no member with text, coverage or an embedding';
  return members.length > 0 ? 'its members are gone from the corpus or crashed' : 'it has no member or typed text';
}

/** The executions nearest to the mean of a set's members and texts, nearest first. None is a member or dismissed. */
export function retrieve(corpus: Corpus, set: ExecutionSet, count = DEFAULT_RETRIEVED): number[] {
  const embeddings = embeddingsOf(corpus);
  const { executions } = embeddings;
  const [members, dismissed] = [indicesOf(corpus, set.members), indicesOf(corpus, set.dismissed)];
  const query = meanVector(executions, members);
  for (const text of set.texts)
    addScaled(query, embeddings.embedText(text) ?? query.map(() => 0), 1 / (members.length || 1));
  if (query.every((value) => value === 0)) {
    throw new InputError(`nothing can be like "${set.name}" yet: ${lackOf(set, members.length)}`);
  }
  const allowed = new Uint8Array(corpus.size).fill(1);
  for (const index of [...members, ...dismissed]) allowed[index] = 0;
  addScaled(normalise(query), meanVector(executions, dismissed), -DISMISSED_WEIGHT);
  return nearestTo(executions, query, count, allowed)
    .filter(({ similarity }) => similarity > 0)
    .map(({ index }) => index);
}
