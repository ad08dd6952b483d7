import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DEFAULT_MAX_OUTPUT_MB, DEFAULT_TIMEOUT, MEGABYTE } from '../../core/base/limits';
import { timeoutMs } from '../../core/settings/capture';
import { isInside } from '../files/files';
import { runProcess, type Outcome, type ProcessOptions } from './process';

export interface RunInput {
  bytes: Uint8Array;
  /** An id or a file name. Its last part names the temporary file, since programs often go by the extension. */
  name?: string;
  /** The absolute path of a file that holds these bytes already. */
  file?: string;
}

/** The limits default to those of a capture. */
export interface CommandOptions extends Partial<ProcessOptions> {
  cwd: string;
  outputExtension?: string;
  /** Further placeholders: `{ before: bytes }` makes `{before}` the path of a file that holds them. */
  files?: Record<string, Uint8Array>;
}

export const mentions = (command: readonly string[], placeholder: string): boolean =>
  command.some((word) => word.includes(`{${placeholder}}`));

/** In one pass, so that a file whose own name holds a placeholder keeps its name. */
export const fillIn = (command: readonly string[], values: Readonly<Record<string, string>>): string[] =>
  command.map((word) => word.replace(/\{(\w+)\}/g, (all, name) => (Object.hasOwn(values, name) ? values[name] : all)));

/** Lends a new folder, which is removed afterwards. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(path.join(tmpdir(), 'carial-run-'));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Relative where it can be, so that an output which names its input is the same in every checkout. */
export function asArgument(file: string, cwd: string): string {
  if (!isInside(cwd, file)) return file;
  const relative = path.relative(cwd, file);
  // A name such as -rf or @list must not read as an option.
  return /^\w/.test(relative) ? relative : `.${path.sep}${relative}`;
}

/** Writes a file named as much like `name` as every system allows. */
export function writeInto(folder: string, name: string, bytes: Uint8Array): string {
  const plainName = path.posix.basename(name).replace(/[\p{Cc}<>:"\\|?*]|^\.*$/gu, '_');
  const file = path.join(folder, plainName.slice(-80));
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, bytes);
  return file;
}

export const coverageFileIn = (scratch: string): string => path.join(scratch, 'coverage');

/** As `runCommand`, with its files in a folder that the caller lends. */
export async function runCommandIn(
  scratch: string,
  command: readonly string[],
  input: RunInput,
  options: CommandOptions,
): Promise<Outcome> {
  const output = path.join(scratch, options.outputExtension ? `output.${options.outputExtension}` : 'output');
  const limits = {
    ...options,
    outputFile: mentions(command, 'output') ? output : undefined,
    timeoutMs: options.timeoutMs ?? timeoutMs(DEFAULT_TIMEOUT),
    maxOutputBytes: options.maxOutputBytes ?? DEFAULT_MAX_OUTPUT_MB * MEGABYTE,
  };
  const paths: Record<string, string> = { output, coverage: coverageFileIn(scratch) };
  if (mentions(command, 'input')) {
    paths.input = input.file
      ? asArgument(input.file, options.cwd)
      : writeInto(path.join(scratch, 'input'), input.name ?? 'input', input.bytes);
  }
  for (const [name, bytes] of Object.entries(options.files ?? {})) {
    paths[name] = writeInto(path.join(scratch, `file-${name}`), name, bytes);
  }

  // A check gives each run a seed. Every other run has the one that checks begin with.
  const filled = fillIn(command, { ...paths, seed: '1' });
  const outcome = await runProcess(filled, limits, paths.input ? undefined : input.bytes);
  if (!limits.outputFile) return outcome;
  const written = statSync(output, { throwIfNoEntry: false });
  const isUsable = written?.isFile() && written.size <= limits.maxOutputBytes;
  return { ...outcome, output: isUsable ? readFileSync(output) : Buffer.alloc(0) };
}

/**
 * Runs a command on one input: as the file `{input}` if the command names it, else on standard input. The output is
 * the file `{output}` if the command names it, else standard output.
 */
export const runCommand = (command: readonly string[], input: RunInput, options: CommandOptions): Promise<Outcome> =>
  withScratch((scratch) => runCommandIn(scratch, command, input, options));
