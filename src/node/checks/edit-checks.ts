import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import path from 'node:path';
import { InputError, messageOf } from '../../core/base/errors';
import { LIMITS } from '../../core/base/limits';
import { SETTINGS_FILE } from '../../core/settings/fields';
import { refuseCredential } from '../credentials/screen';
import { readTextIfAny } from '../files/read';
import { readSettings, updateSetting } from '../store/settings-file';
import { screenForTyped } from '../store/withheld';

type Written = { name: string };

const isNamed =
  (name: string | undefined) =>
  (check: Written): boolean =>
    check.name.trim() === name;

const editChecks = (folder: string, edit: (checks: Written[]) => Written[]): Promise<void> =>
  updateSetting(folder, 'checks', (written = []) => edit(written as Written[]));

/** Writes a check into the settings: in place of the one named `replacing`, or else after the others. */
export async function saveCheck(folder: string, check: Written, replacing?: string): Promise<void> {
  refuseCredential(await screenForTyped(folder), check, 'the check');
  await editChecks(folder, (checks) => {
    const position = checks.findIndex(isNamed(replacing));
    if (checks.some((other, at) => at !== position && isNamed(check.name)(other)))
      throw new InputError(`another check is named "${check.name}"`);
    return position < 0 ? [...checks, check] : checks.with(position, check);
  });
}

export const removeCheck = (folder: string, name: string): Promise<void> =>
  editChecks(folder, (checks) => checks.filter((check) => !isNamed(name)(check)));

export interface LocatedChecks {
  file: string;
  /** Lines count from 0. */
  checks: { name: string; line: number }[];
  /** Why a file that has checks cannot be read. */
  problem?: string;
}

/** A corpus's checks and where they are written. Its executions are left unread. */
export async function locateChecks(folder: string): Promise<LocatedChecks> {
  const file = path.join(folder, SETTINGS_FILE);
  try {
    const text = readTextIfAny(file, LIMITS.settings);
    if (!text?.includes('"checks"')) return { file, checks: [] };
    const { checks } = await readSettings(folder);
    const json = parseTree(text)!;
    const lineOf = (position: number): number =>
      text.slice(0, findNodeAtLocation(json, ['checks', position])?.offset ?? 0).split('\n').length - 1;
    return { file, checks: checks.map(({ name }, position) => ({ name, line: lineOf(position) })) };
  } catch (error) {
    return { file, checks: [], problem: messageOf(error) };
  }
}
