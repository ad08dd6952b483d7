import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, realpath, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { limitMasks } from '../../core/changes/masks';
import { LIMITS } from '../../core/limits';
import { settingsSchema, type Settings } from '../../core/settings/settings';
import { TimeLimit } from '../checks/time-limit';
import { fileError, writeWhole } from '../files';
import { editJson } from '../json-edit';
import { parseJsonFile } from '../json-file';
import { readTextIfAny } from '../read';
import { withPrivateCommand } from './private-command';

export const SETTINGS_FILE = 'carial.json';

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
