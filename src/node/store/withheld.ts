import { existsSync } from 'node:fs';
import type * as z from 'zod';
import { parseJson, type Place } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import { executionRecordSchema } from '../../core/corpus/record';
import { screenOf, type Screen } from '../credentials/screen';
import { digestOf, hashOf } from '../files/files';
import { readLines, readRecords, type LineShortcut } from '../files/lines';
import { EXECUTIONS_FILE, filesMatching, privateFiles, privateTwin, TRAINING_FILE, twinName } from './layout';
import { eachIdOnce, looseSchema, readNotes, readPrevious, type PartNote, type Records } from './part-notes';
import { readSettings } from './settings-file';

const HASH_LENGTH = 16;

/** An id may itself hold a credential. */
export const idHash = (id: string): string => hashOf(id).slice(0, HASH_LENGTH);

const lineHash = (line: string | Buffer): string => hashOf(line).slice(0, HASH_LENGTH);

/**
 * What is committed of a private execution: the hashes of its id and of its line. A pull or a checkout leaves the private
 * folder as it was, so only a record whose seal is in today's note belongs to today's corpus.
 */
export const sealOf = (record: { id: string }): string => `${idHash(record.id)}-${lineHash(JSON.stringify(record))}`;

export const idHashIn = (seal: string): string => seal.slice(0, HASH_LENGTH);

/** Those of a note's private executions that are on this machine. One may come twice. */
export async function* readWithheld<T>(
  corpus: string,
  { withheld }: PartNote,
  schema: z.ZodType<T>,
  shortcut?: LineShortcut,
): AsyncGenerator<[T, Place]> {
  if (withheld.length === 0) return;
  const wanted = new Set(withheld.map((seal) => seal.slice(-HASH_LENGTH)));
  for (const file of await privateFiles(corpus, EXECUTIONS_FILE))
    yield* readRecords(file, schema, shortcut, (line) => wanted.has(lineHash(line)));
}

/** Every record of a private file, exactly as it was written, so that its seal still holds when it is written again. */
export const readAsWritten = (file: string): AsyncGenerator<[{ id: string }, Place]> =>
  readLines(file, (line, place) =>
    line.length > 0 ? (parseJson(line.toString(), place) as { id: string }) : undefined,
  );

/** By `idHash`, the seal of each of a note's private executions that is not on this machine. */
export async function lackingAmong(corpus: string, note: PartNote): Promise<Map<string, string>> {
  const lacking = new Map(note.withheld.map((seal) => [idHashIn(seal), seal]));
  for await (const [{ id }] of readWithheld(corpus, note, executionRecordSchema.loose())) lacking.delete(idHash(id));
  return lacking;
}

/** How many executions this copy of a corpus lacks because git ignores them. */
export async function lackingExecutions(corpus: string): Promise<number> {
  return (await lackingAmong(corpus, readNotes(corpus, await filesMatching(corpus, EXECUTIONS_FILE)))).size;
}

export const describeLacking = (count: number): string =>
  `this copy lacks ${plural(count, 'execution')} that git ignores because of credentials`;

/** The committed training files, each with its private twin if that was written together with it. */
export async function trainingFiles(corpus: string): Promise<string[]> {
  const files = await filesMatching(corpus, TRAINING_FILE);
  for (const file of [...files]) {
    const twin = privateTwin(corpus, file);
    if (existsSync(twin) && readNotes(corpus, []).digests[twinName(file)] === (await digestOf(twin))) files.push(twin);
  }
  return [...new Set(files)];
}

/** The executions that a capture or an import replaces, with the private ones. */
export function readReplaced(
  corpus: string,
  { replaced, note }: { replaced: readonly string[]; note: PartNote },
): Records {
  return eachIdOnce(replaced.length > 0 ? [readPrevious(replaced), readWithheld(corpus, note, looseSchema)] : []);
}

/** For what a user types. It knows the private executions' credentials, since one may be pasted with no name beside it. */
export async function screenForTyped(corpus: string): Promise<Screen> {
  const screen = screenOf(await readSettings(corpus));
  const note = readNotes(corpus, await filesMatching(corpus, EXECUTIONS_FILE));
  for await (const [{ id, inputText, outputText }] of readWithheld(corpus, note, executionRecordSchema))
    for (const text of [id, inputText, outputText]) screen.follow(text);
  return screen;
}
