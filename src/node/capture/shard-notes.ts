import { rmSync } from 'node:fs';
import path from 'node:path';
import { joinCommand } from '../../core/capture/command-line';
import { captureSettingsSchema, type CaptureSettings } from '../../core/capture/settings';
import { shardOf, shardSuffix, type Shard } from '../../core/capture/shard';
import { messageOf, parseJson, validate } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { writeWhole } from '../files';
import { readTextIfAny } from '../read';

/** What must be the same in every shard. Folders, tools' paths and time-outs may differ between machines. */
const noteSchema = captureSettingsSchema
  .pick({ command: true, function: true, preset: true, normalExitCodes: true, outputExtension: true, prediction: true })
  .strip();

type Note = Partial<CaptureSettings>;

/** Every shard writes the one `carial.json`, so each also says in a file of its own how it was captured. */
export const noteFile = (corpus: string, shard: Shard): string => path.join(corpus, `shard${shardSuffix(shard)}.json`);

export const writeShardNote = (corpus: string, shard: Shard, settings: CaptureSettings): Promise<void> =>
  writeWhole(noteFile(corpus, shard), `${JSON.stringify(noteSchema.parse(settings), null, 2)}\n`);

function notesOf(executionsFiles: readonly string[]): { shard: Shard; file: string }[] {
  return executionsFiles.flatMap((file) => {
    const shard = shardOf(file);
    return shard ? { shard, file: noteFile(path.dirname(file), shard) } : [];
  });
}

export function removeShardNotes(executionsFiles: readonly string[]): void {
  for (const { file } of notesOf(executionsFiles)) rmSync(file, { force: true });
}

function shown(note: Note, setting: keyof Note): string {
  if (setting === 'command' && note.command) return joinCommand(note.command);
  return JSON.stringify(note[setting]) ?? 'none';
}

const readNotes = (executionsFiles: readonly string[]): { name: string; note: Note }[] =>
  notesOf(executionsFiles).flatMap(({ shard, file }) => {
    const text = readTextIfAny(file, LIMITS.settings);
    if (text === undefined) return [];
    return { name: `${shard.index}/${shard.count}`, note: validate(noteSchema, parseJson(text, { file }), { file }) };
  });

/** A warning, if the shards among these files were not all captured alike. */
export function unlikeShards(executionsFiles: readonly string[]): string[] {
  let notes;
  try {
    notes = readNotes(executionsFiles);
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
