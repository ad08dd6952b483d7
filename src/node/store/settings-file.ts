import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, realpath, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { InputError, parseJson, validate } from '../../core/base/errors';
import { LIMITS } from '../../core/base/limits';
import { limitMasks } from '../../core/corpus/masks';
import { SETTINGS_FILE } from '../../core/settings/fields';
import { settingsSchema, type Settings } from '../../core/settings/settings';
import { BLANK } from '../credentials/scan';
import { fileError, writeWhole } from '../files/files';
import { editJson } from '../files/json-edit';
import { parseJsonFile } from '../files/json-file';
import { readTextIfAny } from '../files/read';
import { TimeLimit } from '../files/time-limit';
import { PRIVATE_COMMAND_FILE, PRIVATE_FOLDER } from './layout';

const wordsSchema = z.array(z.object({ blanked: z.string(), real: z.string() }));

const hasBlank = (word: string): boolean => word.includes(BLANK);

export function writePrivateCommand(
  corpus: string,
  real: readonly string[],
  blanked: readonly string[],
): Promise<void> {
  const file = path.join(corpus, PRIVATE_COMMAND_FILE);
  const words = real.flatMap((word, i) => (word === blanked[i] ? [] : { blanked: blanked[i], real: word }));
  return words.length > 0 ? writeWhole(file, `${JSON.stringify(words, null, 2)}\n`) : rm(file, { force: true });
}

/** Puts the credentials back in the command, where this machine has them. Its other words may have been edited. */
function withPrivateCommand(corpus: string, settings: Settings): Settings {
  const { capture } = settings;
  if (!capture?.command?.some(hasBlank)) return settings;
  const file = path.join(corpus, PRIVATE_COMMAND_FILE);
  const words = validate(wordsSchema, parseJson(readTextIfAny(file, LIMITS.settings) ?? '[]', { file }), { file });
  const command = capture.command.map((word) => {
    const at = words.findIndex(({ blanked }) => blanked === word);
    return at < 0 ? word : words.splice(at, 1)[0].real;
  });
  return { ...settings, capture: { ...capture, command } };
}

export function refuseBlankedCommand(corpus: string, command: readonly string[]): void {
  if (!command.some(hasBlank)) return;
  throw new InputError(
    `its command needs a credential that is not committed. Copy the folder ${PRIVATE_FOLDER} from where the corpus was ` +
      'captured, or give the whole command in a new capture',
    { file: corpus },
  );
}

// Users' masks come from here alone, so none can run without the limit.
limitMasks((what) => new TimeLimit(what));

function readText(file: string): string {
  const text = readTextIfAny(file, LIMITS.settings);
  return text?.trim() ? text : '{}\n';
}

const parseSettings = (text: string, file: string): { raw: unknown; value: Settings } =>
  parseJsonFile(text, file, settingsSchema);

/** A corpus's settings, or the defaults if it has none. */
export async function readSettings(folder: string): Promise<Settings> {
  const file = path.join(folder, SETTINGS_FILE);
  return withPrivateCommand(folder, parseSettings(readText(file), file).value);
}

/** Changes one setting, given its value as written. All that stays the same keeps its comments and layout. */
export async function updateSetting(
  folder: string,
  name: keyof Settings,
  update: (written: unknown) => unknown,
): Promise<void> {
  const file = path.join(folder, SETTINGS_FILE);
  const text = readText(file);
  const written = parseSettings(text, file).raw as Record<string, unknown>;
  const updated = editJson(text, { ...written, [name]: update(written[name]) });
  parseSettings(updated, file);
  await writeWhole(file, updated);
}

/** If the action fails, the settings are as before. They come back by a rename, which a full disk allows. */
export async function keepingSettingsOnFailure(folder: string, action: () => Promise<void>): Promise<void> {
  const named = path.join(folder, SETTINGS_FILE);
  const existed = existsSync(named);
  const file = existed ? await realpath(named) : named;
  const copy = path.join(path.dirname(file), `.${randomUUID()}.tmp`);
  try {
    if (existed) await copyFile(file, copy);
    await action().catch(async (error: unknown) => {
      await (existed ? rename(copy, file) : rm(file, { force: true }));
      throw error;
    });
  } catch (error) {
    throw fileError(error, 'write', { file });
  } finally {
    await rm(copy, { force: true }).catch(() => undefined);
  }
}
