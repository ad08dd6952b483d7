import * as z from 'zod';
import type { Corpus } from '../corpus/corpus';

const SET_VERSION = 1;
const LONGEST_NAME = 80;
/** File systems allow 255, and a file is first written under a longer name. */
const MOST_NAME_BYTES = 200;

/** A set's name is its file's, so it must be one that every system can hold. */
export const setNameField = z
  .string()
  .trim()
  .min(1, 'a set needs a name')
  .max(LONGEST_NAME, `a set's name has at most ${LONGEST_NAME} characters`)
  .refine(
    (name) => new TextEncoder().encode(name).length <= MOST_NAME_BYTES,
    `a set's name has at most ${MOST_NAME_BYTES} bytes in UTF-8`,
  )
  .refine((name) => !/[<>:"/\\|?*\p{Cc}]|^\.|\.$/u.test(name), {
    error: 'a set\'s name is a file name: it has none of < > : " / \\ | ? *, and no dot at either end',
  })
  .refine((name) => !/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name), 'Windows keeps this name for a device');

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
