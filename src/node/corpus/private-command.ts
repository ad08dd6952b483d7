import { rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { InputError, parseJson, validate } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Settings } from '../../core/settings/settings';
import { BLANK } from '../credentials/scan';
import { writeWhole } from '../files';
import { readTextIfAny } from '../read';
import { PRIVATE_FOLDER } from './private-folder';

/** Holds the words of the captured command that `carial.json` has only with a blank in them. */
export const PRIVATE_COMMAND_FILE = `${PRIVATE_FOLDER}/command.json`;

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
export function withPrivateCommand(corpus: string, settings: Settings): Settings {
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
