import path from 'node:path';
import { InputError, validate } from '../../core/base/errors';
import { captureSettingsSchema, type CaptureSettings } from '../../core/settings/capture';
import type { CaptureRequest } from '../../protocol/capture';
import { Screen } from '../credentials/screen';
import { withSlashes } from '../files/files';
import { programFolder } from '../run/program';
import { asRecorded } from './inputs';
import { guessPreset, NO_COVERAGE } from './presets';

const withoutUndefined = <T extends object>(fields: T): Partial<T> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<T>;

/** The settings of this capture, but for `idFolders`, which follow from the files. `corpus` and `from` are real paths. */
export function settleSettings(
  { corpus, from, settings: given = {}, onlyNew }: CaptureRequest,
  recorded: CaptureSettings | undefined,
): CaptureSettings {
  const { command, function: target } = given;
  const namesProgram = Boolean(command ?? target);
  if (command && target) throw new InputError('give a command or a function, not both');
  if (!namesProgram && !recorded?.command && !recorded?.function) {
    throw new InputError('no command was given after "--", and no capture is recorded here', { file: corpus });
  }
  if (namesProgram && !given.inputs?.length && !recorded) throw new InputError('no inputs were given');

  const cwd = namesProgram ? from : programFolder(corpus, recorded);
  const seenFromCwd = (patterns: string[] = [], folder: string): string[] =>
    patterns.map((pattern) => asRecorded(path.resolve(folder, pattern), cwd, path.isAbsolute(pattern)));
  const named = seenFromCwd(given.inputs, from);
  const earlier = named.length === 0 || onlyNew ? seenFromCwd(recorded?.inputs, programFolder(corpus, recorded)) : [];
  const guessed = { preset: command ? (given.preset ?? guessPreset(command, cwd)) : 'node' };
  const settings = validate(captureSettingsSchema, {
    ...(namesProgram ? guessed : recorded),
    ...withoutUndefined(given),
    cwd: withSlashes(path.relative(corpus, cwd)) || '.',
    inputs: [...new Set([...earlier, ...named])],
    idFolders: undefined,
  });

  if (settings.function && !['node', NO_COVERAGE].includes(settings.preset)) {
    throw new InputError(`a function takes the preset "node" or "${NO_COVERAGE}", not "${settings.preset}"`);
  }
  // With another credential it is still the same program.
  const programIn = (capture?: CaptureSettings): string =>
    JSON.stringify([new Screen().blankCommand(capture?.command ?? []), capture?.function]);
  if (onlyNew && (recorded?.command || recorded?.function) && programIn(settings) !== programIn(recorded)) {
    throw new InputError('the corpus was captured with another command, so all of its inputs must be run again');
  }
  return settings;
}
