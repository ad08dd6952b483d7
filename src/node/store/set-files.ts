import { rm } from 'node:fs/promises';
import path from 'node:path';
import { hashText } from '../../core/base/collections';
import { InputError, validate } from '../../core/base/errors';
import { LIMITS } from '../../core/base/limits';
import { setFileSchema, setFileText, type ExecutionSet } from '../../core/explore/set';
import type { BehaviourTest } from '../../core/settings/checks';
import { setNameField } from '../../core/settings/fields';
import { fileError, writeWhole } from '../files/files';
import { editJson } from '../files/json-edit';
import { parseJsonFile } from '../files/json-file';
import { readText, readTextIfAny } from '../files/read';
import { filesIfAny, SET_FILE, SETS_FOLDER } from './layout';

const setFiles = (corpus: string): Promise<string[]> => filesIfAny(path.join(corpus, SETS_FOLDER), SET_FILE);

const nameOf = (file: string): string => path.parse(file).name;

/** The file that a set has, whose extension may be in capitals, or the one that it would get. */
export const setFile = async (corpus: string, name: string): Promise<string> =>
  (await setFiles(corpus)).findLast((file) => nameOf(file) === name) ?? path.join(corpus, SETS_FOLDER, `${name}.json`);

export const setNames = async (corpus: string): Promise<string[]> => [...new Set((await setFiles(corpus)).map(nameOf))];

/** Some file systems tell neither letter case nor ways of writing an accent apart, so names do not either. */
export const isSameName = (a: string, b: string): boolean =>
  a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();

/** The name as its file has it. */
async function existingName(corpus: string, name: string): Promise<string> {
  const names = await setNames(corpus);
  const found = names.find((other) => other === name) ?? names.find((other) => isSameName(other, name));
  if (found !== undefined) return found;
  const choice = names.length > 0 ? `Choose one of: ${names.join(', ')}` : 'This corpus has none yet';
  throw new InputError(`there is no set named "${name}". ${choice}`);
}

export async function unusedName(corpus: string, wanted: string): Promise<string> {
  const name = validate(setNameField, wanted);
  const taken = (await setNames(corpus)).find((other) => isSameName(other, name));
  if (taken !== undefined) throw new InputError(`there is already a set named "${taken}"`);
  return name;
}

export async function readSet(corpus: string, wanted: string): Promise<ExecutionSet> {
  const name = await existingName(corpus, wanted);
  const file = await setFile(corpus, name);
  const { texts, members, dismissed } = parseJsonFile(readText(file, LIMITS.set), file, setFileSchema).value;
  return { name, texts, members, dismissed };
}

/** A file that cannot be read gives its problem, and hides no other set. */
export async function readSets(corpus: string): Promise<{ sets: ExecutionSet[]; problems: string[] }> {
  const sets: ExecutionSet[] = [];
  const problems: string[] = [];
  for (const name of await setNames(corpus)) {
    try {
      sets.push(await readSet(corpus, name));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  return { sets, problems };
}

/** A sorted list stays sorted. One that the user has put in another order keeps it, and grows at its end. */
function inOrderOf(written: string[], sorted: string[]): string[] {
  if (written.every((item, at) => at === 0 || written[at - 1] <= item)) return sorted;
  const wanted = new Set(sorted);
  return [...new Set([...written.filter((item) => wanted.has(item)), ...sorted])];
}

/** An existing file keeps its comments and layout. */
export async function writeSet(corpus: string, set: ExecutionSet): Promise<void> {
  const file = await setFile(corpus, set.name);
  const text = readTextIfAny(file, LIMITS.set);
  if (text === undefined) return writeWhole(file, setFileText(set));
  const { raw, value } = parseJsonFile(text, file, setFileSchema);
  const lists = (['texts', 'members', 'dismissed'] as const)
    .filter((list) => list in (raw as object) || set[list].length > 0)
    .map((list) => [list, inOrderOf(value[list], set[list])]);
  await writeWhole(file, editJson(text, { ...(raw as object), ...Object.fromEntries(lists) }));
}

export async function removeSet(corpus: string, name: string): Promise<void> {
  const file = await setFile(corpus, await existingName(corpus, name));
  await rm(file).catch((error) => Promise.reject(fileError(error, 'delete', { file }) as Error));
}

/** The members of a behaviour test's set and of the one that it compares with. */
export async function testedSets(
  folder: string,
  { set, against }: BehaviourTest,
): Promise<{ own: string[]; others: string[]; stamp: number }> {
  const own = (await readSet(folder, set)).members;
  const others = against === undefined ? [] : (await readSet(folder, against)).members;
  return { own, others, stamp: hashText(JSON.stringify([own, others])) };
}
