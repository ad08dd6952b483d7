import { joinCommand } from '../../core/capture/command-line';
import { captureSettingsSchema, type CaptureSettings } from '../../core/capture/settings';
import { messageOf } from '../../core/errors';
import { readNoteFile, shardNotesOf } from '../corpus/part-notes';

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

const readNotes = (executionsFiles: readonly string[]): { name: string; note: Note }[] =>
  shardNotesOf(executionsFiles).flatMap(({ shard, file }) => {
    const note = readNoteFile(file, noteSchema);
    return note ? { name: `${shard.index}/${shard.count}`, note } : [];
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
