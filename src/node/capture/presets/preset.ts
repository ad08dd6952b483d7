import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { InputError } from '../../../core/base/errors';
import { DEFAULT_TIMEOUT, LIMITS } from '../../../core/base/limits';
import { timeoutMs } from '../../../core/settings/capture';
import { CoverageLoader, type Coverage, type CoverageOptions } from '../../coverage/loader';
import { runProcess } from '../../run/process';

export interface PresetContext {
  command: readonly string[];
  cwd: string;
  options: Readonly<Record<string, string | undefined>>;
  /** How the paths in coverage are named. */
  naming: CoverageOptions;
  signal?: AbortSignal;
}

/** Each run has a `scratch` folder of its own for its coverage. */
export interface Collector {
  /** How to run the program so that it writes coverage. `env` adds to the environment. */
  instrument(scratch: string): { command?: readonly string[]; env?: Record<string, string> };
  /** Standard error without what the coverage tool added to it. */
  ownStderr?(stderr: string): string;
  /** Throws an `InputError` that says why, if there is no coverage to read. */
  collect(scratch: string, signal: AbortSignal): Promise<Coverage[]>;
}

/** One way to collect the coverage of a single run. */
export interface Preset {
  description: string;
  /** The options that it takes, each with its meaning. */
  options?: Record<string, string>;
  /** Whether the command plainly calls for this preset. */
  suits(command: readonly string[], cwd: string): boolean;
  /** Called once for a capture. Throws an `InputError` if a tool is missing. */
  prepare(context: PresetContext): Collector | Promise<Collector>;
}

const TOOL_LIMITS = { timeoutMs: 10 * timeoutMs(DEFAULT_TIMEOUT), maxOutputBytes: LIMITS.report.bytes };

export const loaderFor = ({ naming }: Pick<PresetContext, 'naming'>): CoverageLoader => new CoverageLoader(naming);

/** What a coverage tool prints. */
export async function runTool(command: readonly string[], cwd: string, signal?: AbortSignal): Promise<string> {
  const { output, stderr, exitCode } = await runProcess(command, { ...TOOL_LIMITS, cwd, signal });
  if (exitCode === 0) return output.toString();
  throw new InputError(`${path.basename(command[0])} failed: ${(stderr || output.toString()).trim().slice(0, 500)}`);
}

/** For a `catch`: says what to do about a tool's failure. */
export const advise =
  (advice: string) =>
  (error: unknown): never => {
    throw error instanceof InputError ? new InputError(`${advice} (${error.message})`) : error;
  };

/** Their paths from the folder, at any depth. */
export const filesEndingIn = (ending: string, folder: string): string[] =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith(ending))
    : [];

/** Whether a word of a command names this program, in any folder. */
export const names = (word: string, program: RegExp): boolean =>
  program.test(path.basename(word).replace(/\.exe$/i, ''));

const LAUNCHER = /^(env|nice|nohup|timeout|stdbuf|xvfb-run|uv|poetry|pipenv|pdm|hatch|rye|pixi|conda|(micro)?mamba)$/;
const LAUNCHER_WORD = /^(-|\w+=|[\d.]+[smhd]?$|run$)/;
const LAUNCHER_OPTION_WITH_VALUE =
  /^(-[Cenpsu]|--(chdir|directory|env-file|environment|extra|group|name|package|prefix|project|python|signal|unset|with))$/;

/** Where the program stands in a command: first, or behind launchers such as `env A=1` and `uv run`. */
export function programAt(command: readonly string[]): number {
  let at = 0;
  while (at < command.length && names(command[at], LAUNCHER)) {
    at++;
    while (LAUNCHER_WORD.test(command[at] ?? '')) at += LAUNCHER_OPTION_WITH_VALUE.test(command[at]) ? 2 : 1;
  }
  return at < command.length ? at : 0;
}

export const locate = (program: string, cwd: string): string | null =>
  which.sync(/[\\/]/.test(program) ? path.resolve(cwd, program) : program, { nothrow: true });

/** The bytes of the program that a command starts, or none if it cannot be found. */
export function executableOf([program]: readonly string[], cwd: string): Buffer {
  const file = locate(program, cwd);
  return file ? readFileSync(file) : Buffer.alloc(0);
}

/** This interpreter and its options, if the `#!` line of the script that a command starts names it. */
export function scriptInterpreter(command: readonly string[], cwd: string, interpreter: RegExp): string[] | undefined {
  const words = /^#!(.*)/.exec(executableOf(command, cwd).toString('utf8', 0, 512))?.[1].match(/\S+/g) ?? [];
  const at = words.findIndex((word) => names(word, interpreter));
  return at < 0 ? undefined : words.slice(at);
}

/** Whether the command starts this interpreter, by its name or through a script's `#!` line. */
export const startsInterpreter = (command: readonly string[], cwd: string, interpreter: RegExp): boolean =>
  names(command[0], interpreter) || scriptInterpreter(command, cwd, interpreter) !== undefined;

/** Templates, macros and import hooks put the system's own files in a program's coverage. */
export function withoutSystemFiles(coverage: Coverage): Coverage {
  for (const file of coverage.files.keys()) {
    if (/^\/(usr\/(include|lib)|rustc|Library|Applications)\//.test(file)) coverage.files.delete(file);
  }
  return coverage;
}
