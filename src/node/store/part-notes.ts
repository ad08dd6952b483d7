import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { joinCommand } from '../../core/base/command-line';
import { InputError, messageOf, parseJson, validate, type Place } from '../../core/base/errors';
import { LIMITS } from '../../core/base/limits';
import { missingShards, shardOf, shardSuffix, type Shard } from '../../core/base/shard';
import { executionRecordSchema, type ExecutionRecord } from '../../core/corpus/record';
import { captureSettingsSchema, type CaptureSettings } from '../../core/settings/capture';
import { readRecords } from '../files/lines';
import { readTextIfAny } from '../files/read';
import { EXECUTIONS_FILE, filesMatching, JOURNAL_FOLDER, SWITCHING_FILE, WHOLE_NOTE_FILE } from './layout';

export const looseSchema = executionRecordSchema.loose();

export type Records = AsyncGenerator<[ExecutionRecord, Place]>;

/** A switch that was cut short may have left an id in two files. */
export async function* eachIdOnce(sources: readonly Records[]): Records {
  const seen = new Set<string>();
  for (const source of sources) {
    for await (const [record, place] of source) {
      if (!seen.has(record.id)) yield [record, place];
      seen.add(record.id);
    }
  }
}

/** The executions in these files. */
export const readPrevious = (files: readonly string[]): Records =>
  eachIdOnce(files.map((file) => readRecords(file, looseSchema)));

const partNoteSchema = z.object({
  /** The executions that git ignores. Each is a `sealOf`. */
  withheld: z.array(z.string()).default([]),
  /** By name, the SHA-256 of each file that CARIAL wrote and could not tell from a script's or a leftover. */
  digests: z.record(z.string(), z.string()).default({}),
});

/** What is committed about the files of a corpus, or of one shard. Shards have one each, and so need no merging. */
export type PartNote = z.infer<typeof partNoteSchema>;

export const noteFile = (corpus: string, shard?: Shard): string =>
  path.join(corpus, shard ? `shard${shardSuffix(shard)}.json` : WHOLE_NOTE_FILE);

export function shardNotesOf(executionsFiles: readonly string[]): { shard: Shard; file: string }[] {
  return executionsFiles.flatMap((file) => {
    const shard = shardOf(file);
    return shard ? { shard, file: noteFile(path.dirname(file), shard) } : [];
  });
}

function readNoteFile<T>(file: string, schema: z.ZodType<T>): T | undefined {
  const text = readTextIfAny(file, LIMITS.settings);
  return text === undefined ? undefined : validate(schema, parseJson(text, { file }), { file });
}

function readShardNote(file: string): PartNote | undefined {
  try {
    return readNoteFile(file, partNoteSchema);
  } catch (error) {
    // `unlikeShards` warns of it, and capturing that shard again mends it.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The notes on these executions files as one. The note on the whole is no part of a shard. */
export function readNotes(corpus: string, executionsFiles: readonly string[], shard?: Shard): PartNote {
  const notes = [
    shard ? undefined : readNoteFile(noteFile(corpus), partNoteSchema),
    ...shardNotesOf(executionsFiles).map(({ file }) => readShardNote(file)),
  ].flatMap((note) => note ?? []);
  return {
    withheld: notes.flatMap(({ withheld }) => withheld),
    digests: Object.assign({}, ...notes.map(({ digests }) => digests)),
  };
}

/** What must be the same in every shard. Folders, tools' paths and time-outs may differ between machines. */
const noteSchema = captureSettingsSchema
  .pick({ command: true, function: true, preset: true, normalExitCodes: true, outputExtension: true, prediction: true })
  .strip();

type Note = Partial<CaptureSettings>;

/** Every shard writes the one `carial.json`, so each also says in its own note how it was captured. */
export const describeShard = (settings: CaptureSettings): Note => noteSchema.parse(settings);

function shown(note: Note, setting: keyof Note): string {
  if (setting === 'command' && note.command) return joinCommand(note.command);
  return JSON.stringify(note[setting]) ?? 'none';
}

const readShardNotes = (executionsFiles: readonly string[]): { name: string; note: Note }[] =>
  shardNotesOf(executionsFiles).flatMap(({ shard, file }) => {
    const note = readNoteFile(file, noteSchema);
    return note ? { name: `${shard.index}/${shard.count}`, note } : [];
  });

/** A warning, if the shards among these files were not all captured alike. */
export function unlikeShards(executionsFiles: readonly string[]): string[] {
  let notes;
  try {
    notes = readShardNotes(executionsFiles);
  } catch (error) {
    return [`shards cannot be compared (${messageOf(error)}). Delete that file, or capture its shard again`];
  }
  const [first, ...others] = notes;
  for (const other of others) {
    const setting = noteSchema.keyof().options.find((name) => shown(first.note, name) !== shown(other.note, name));
    if (!setting) continue;
    return [
      `shards ${first.name} and ${other.name} were captured with a different "${setting}" ` +
        `(${shown(first.note, setting)}, and ${shown(other.note, setting)}). Capture every shard in the same way`,
    ];
  }
  return [];
}

const HALF_SWITCHED =
  'a capture was stopped while it wrote the corpus, so the executions may not match carial.json. Run that capture again';

/** What a corpus's reader should know if it is not the result of one whole capture. */
export async function captureWarnings(corpus: string): Promise<string[]> {
  const files = await filesMatching(corpus, EXECUTIONS_FILE);
  const journals = await filesMatching(corpus, JOURNAL_FOLDER);
  const isHalfSwitched = journals.some((journal) => existsSync(path.join(journal, SWITCHING_FILE)));
  return [...missingShards(files), ...unlikeShards(files), ...(isHalfSwitched ? [HALF_SWITCHED] : [])];
}
