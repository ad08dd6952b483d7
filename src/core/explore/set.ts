import * as z from 'zod';
import { isEmptyConcept, nearest } from '../analysis/similarity';
import { InputError } from '../base/errors';
import type { Corpus } from '../corpus/corpus';
import { DEFAULT_RETRIEVED } from './views';

const SET_VERSION = 1;

const strings = z.array(z.string()).default([]);

export const setFileSchema = z.strictObject({
  version: z.literal(SET_VERSION, `must be ${SET_VERSION}. A later one needs a newer CARIAL`).default(SET_VERSION),
  texts: strings,
  members: strings,
  dismissed: strings,
});

/** Executions that a person grouped under a concept. */
export interface ExecutionSet {
  name: string;
  /** Typed examples. They steer retrieval, and are no executions. */
  texts: string[];
  members: string[];
  /** Not to be offered again. */
  dismissed: string[];
}

export interface SetChange {
  add?: string[];
  dismiss?: string[];
  /** Neither members nor dismissed any more. */
  forget?: string[];
  addTexts?: string[];
  forgetTexts?: string[];
}

export const emptySet = (name: string): ExecutionSet => ({ name, texts: [], members: [], dismissed: [] });

/** Sorted by code unit, so that a file is the same on every machine and merges line by line. */
function revised(list: readonly string[], added: readonly string[], removed: readonly string[]): string[] {
  const gone = new Set(removed);
  return [...new Set([...list.filter((item) => !gone.has(item)), ...added])].sort();
}

export function changeSet(set: ExecutionSet, change: SetChange): ExecutionSet {
  const { add = [], dismiss = [], forget = [], addTexts = [], forgetTexts = [] } = change;
  const members = revised(set.members, add, [...dismiss, ...forget]);
  return {
    name: set.name,
    texts: revised(set.texts, addTexts.map((text) => text.trim()).filter(Boolean), forgetTexts),
    members,
    dismissed: revised([...set.dismissed, ...dismiss], [], [...members, ...forget]),
  };
}

export const setFileText = ({ texts, members, dismissed }: ExecutionSet): string =>
  `${JSON.stringify({ version: SET_VERSION, texts, members, dismissed }, null, 2)}\n`;

/** In the corpus's order. Copies count once, and ids that are gone or have crashed are passed over. */
export const indicesOf = ({ indexOf }: Corpus, ids: readonly string[]): number[] =>
  [...new Set(ids.flatMap((id) => indexOf.get(id) ?? []))].sort((a, b) => a - b);

function lackOf({ texts, members }: ExecutionSet, present: number): string {
  if (texts.length > 0) return 'the corpus has none of its words';
  if (present > 0) return 'it has no member with text, coverage or an embedding';
  return members.length > 0 ? 'its members are gone from the corpus or crashed' : 'it has no member or typed text';
}

/** The executions nearest to the mean of a set's members and texts, nearest first. None is a member or dismissed. */
export function retrieve(corpus: Corpus, set: ExecutionSet, count = DEFAULT_RETRIEVED): number[] {
  const [members, dismissed] = [indicesOf(corpus, set.members), indicesOf(corpus, set.dismissed)];
  const concept = { members, texts: set.texts, dismissed };
  if (isEmptyConcept(corpus, concept)) {
    throw new InputError(`nothing can be like "${set.name}" yet: ${lackOf(set, members.length)}`);
  }
  const others = new Uint8Array(corpus.size).fill(1);
  for (const index of [...members, ...dismissed]) others[index] = 0;
  return nearest(corpus, concept, others, count);
}
