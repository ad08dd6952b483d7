import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../core/base/errors';
import { MEGABYTE } from '../../core/base/limits';
import { timeoutMs, type CaptureSettings } from '../../core/settings/capture';
import { SETTINGS_FILE } from '../../core/settings/fields';
import { refuseBlankedCommand } from '../store/settings-file';
import { runCommand, type CommandOptions, type RunInput } from './command';
import type { Outcome } from './process';

/** A corpus's program, as it was captured. */
export interface Program {
  /** With its placeholders. For a captured function, a command that calls it once. */
  command: readonly string[];
  /** Its folder as an absolute path, and its limits. Other commands of the corpus run with these too. */
  options: CommandOptions & { timeoutMs: number; maxOutputBytes: number; isPrediction?: boolean };
}

/** The script that calls a module's function. It is built beside the bundle that this code is in. */
export const callScript = (): string => path.join(__dirname, 'call.worker.cjs');

export const callCommand = (target: string, isPrediction?: boolean): string[] => [
  'node',
  callScript(),
  ...(isPrediction ? ['--prediction'] : []),
  target,
];

/** The folder that a corpus's commands run in, and that its profile keys are relative to. */
export const programFolder = (corpus: string, capture?: Pick<CaptureSettings, 'cwd'>): string =>
  path.resolve(realpathSync(corpus), capture?.cwd ?? '.');

export function programOf(corpus: string, capture: CaptureSettings | undefined): Program {
  const command = capture?.function
    ? [...callCommand(capture.function, capture.prediction), '{input}']
    : capture?.command;
  if (!capture || !command) {
    throw new InputError('it does not say how to run the program. Capture the corpus, or add "capture.command"', {
      file: path.join(corpus, SETTINGS_FILE),
    });
  }
  refuseBlankedCommand(corpus, command);
  return {
    command,
    options: {
      cwd: programFolder(corpus, capture),
      timeoutMs: timeoutMs(capture.timeout),
      maxOutputBytes: capture.maxOutputMb * MEGABYTE,
      outputExtension: capture.outputExtension,
      isPrediction: capture.prediction,
    },
  };
}

/** Our environment. Unless the user has decided otherwise, a Rust panic also names the functions that it happened in. */
export const programEnvironment = (): NodeJS.ProcessEnv =>
  process.env.RUST_BACKTRACE === undefined
    ? { RUST_BACKTRACE: '1', RUST_LIB_BACKTRACE: '0', ...process.env }
    : { ...process.env };

/** A corpus is shared, and a stack trace would tell where its author keeps things. */
export function pathHider(cwd: string): (stderr: string) => string {
  const under = (folder: string, standIn: string): string[][] =>
    folder === path.dirname(folder)
      ? []
      : [`${pathToFileURL(folder).href}/`, folder + path.sep].map((prefix) => [prefix, standIn]);
  const rules = [[callScript(), path.basename(callScript())], ...under(cwd, ''), ...under(homedir(), `~${path.sep}`)];
  return (stderr) => rules.reduce((text, [from, to]) => text.replaceAll(from, to), stderr);
}

/** Runs the program on one input, without collecting coverage. A crash has the cause that a capture would give it. */
export async function runProgram(
  { command, options }: Program,
  input: RunInput,
  signal?: AbortSignal,
): Promise<Outcome> {
  const outcome = await runCommand(command, input, { ...options, env: programEnvironment(), signal });
  return { ...outcome, stderr: pathHider(options.cwd)(outcome.stderr) };
}
