import { realpathSync } from 'node:fs';
import path from 'node:path';
import { timeoutMs, type CaptureSettings } from '../../core/capture/settings';
import { InputError } from '../../core/errors';
import { MEGABYTE } from '../../core/limits';
import { SETTINGS_FILE } from '../corpus/settings-file';
import { runCommand, type CommandOptions, type RunInput } from './command';
import type { Outcome } from './process';

/** A corpus's program, as it was captured. */
export interface Program {
  /** With its placeholders. For a captured function, a command that calls it once. */
  command: readonly string[];
  /** Its folder as an absolute path, and its limits. Other commands of the corpus run with these too. */
  options: CommandOptions & { timeoutMs: number; maxOutputBytes: number };
}

/** The script that calls a module's function. It is built beside the bundle that this code is in. */
export const callScript = (): string => path.join(__dirname, 'call.worker.cjs');

/** The folder that a corpus's commands run in, and that its profile keys are relative to. */
export const programFolder = (corpus: string, capture?: Pick<CaptureSettings, 'cwd'>): string =>
  path.resolve(realpathSync(corpus), capture?.cwd ?? '.');

export function programOf(corpus: string, capture: CaptureSettings | undefined): Program {
  const command = capture?.function ? ['node', callScript(), capture.function, '{input}'] : capture?.command;
  if (!capture || !command) {
    throw new InputError('it does not say how to run the program. Capture the corpus, or add "capture.command"', {
      file: path.join(corpus, SETTINGS_FILE),
    });
  }
  return {
    command,
    options: {
      cwd: programFolder(corpus, capture),
      timeoutMs: timeoutMs(capture.timeout),
      maxOutputBytes: capture.maxOutputMb * MEGABYTE,
      outputExtension: capture.outputExtension,
    },
  };
}

/** Runs the program on one input, without collecting coverage. `crashCause` tells whether the outcome is a crash. */
export const runProgram = ({ command, options }: Program, input: RunInput, signal?: AbortSignal): Promise<Outcome> =>
  runCommand(command, input, { ...options, signal });
