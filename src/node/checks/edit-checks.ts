import { InputError } from '../../core/errors';
import { updateSetting } from '../corpus/settings-file';
import { refuseCredential, screenForTyped } from '../credentials/typed';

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
