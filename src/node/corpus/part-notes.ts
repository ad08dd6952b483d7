import path from 'node:path';
import * as z from 'zod';
import { shardOf, shardSuffix, type Shard } from '../../core/capture/shard';
import { InputError, parseJson, validate } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { readTextIfAny } from '../read';
import { WHOLE_NOTE_FILE } from './layout';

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

export function readNoteFile<T>(file: string, schema: z.ZodType<T>): T | undefined {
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
