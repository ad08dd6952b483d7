import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { InputError } from '../../core/base/errors';
import { MEGABYTE } from '../../core/base/limits';
import { endWithUs, HAS_PROCESS_GROUPS, killLeftovers, killTree } from './process-tree';
import { StderrFile } from './stderr';

/** How long a process that has exited may leave its output open, through a child of its own. */
const LINGER_MS = 1000;
/** Keeps a program that logs without end from filling the disk. */
const MOST_STDERR_BYTES = 512 * MEGABYTE;
const FILE_CHECK_MS = 100;

export interface ProcessOptions {
  cwd: string;
  /** The whole environment. By default, ours. */
  env?: NodeJS.ProcessEnv;
  timeoutMs: number;
  maxOutputBytes: number;
  /** A file that the cap holds for too. The program is ended if it outgrows the cap, and not left to fill the disk. */
  outputFile?: string;
  signal?: AbortSignal;
}

/** How a run ended. `exitCode`, `signal`, `timedOut` and `stderr` are as in an execution's record. */
export interface Outcome {
  output: Buffer;
  /** Shortened, if it is long. */
  stderr: string;
  exitCode?: number;
  signal?: string;
  timedOut?: true;
}

/** An output past the cap is a crash, so that nobody judges a part of it as if it were the whole. */
export const overCap = (maxOutputBytes: number, what = 'output'): Outcome => ({
  output: Buffer.alloc(0),
  stderr: `Error: the ${what} is over the cap of ${maxOutputBytes / MEGABYTE} MB`,
  signal: 'SIGKILL',
});

function whyNotStarted(error: NodeJS.ErrnoException, cwd: string): string {
  if (!existsSync(cwd)) return `its folder, ${cwd}, does not exist`;
  if (error.code === 'ENOENT') return 'no such program was found (there is no shell: give each argument apart)';
  if (error.code === 'EACCES') return 'it is not executable';
  if (error.code === 'EINVAL') return 'a .cmd or .bat file needs a shell: name the program that it runs';
  return error.message;
}

/** Starts a command with no shell, in such a way that `killTree` can end it. */
export async function startProcess(
  [program, ...args]: readonly string[],
  { cwd, env }: Pick<ProcessOptions, 'cwd' | 'env'>,
  stdio: StdioOptions,
): Promise<ChildProcess & { pid: number }> {
  try {
    const child = spawn(program, args, { cwd, env, stdio, detached: HAS_PROCESS_GROUPS, windowsHide: true });
    // On Windows, Node puts its children in a job that ends with it.
    if (HAS_PROCESS_GROUPS && child.pid) child.once('close', endWithUs(child.pid));
    await once(child, 'spawn');
    return child as ChildProcess & { pid: number };
  } catch (error) {
    throw new InputError(`cannot start "${program}": ${whyNotStarted(error as NodeJS.ErrnoException, cwd)}`);
  }
}

/** Runs a command to its end. It throws only if the command cannot start, or if `signal` aborts. */
export async function runProcess(
  command: readonly string[],
  options: ProcessOptions,
  stdin?: Uint8Array,
): Promise<Outcome> {
  const stderr = new StderrFile();
  try {
    return await runLoggingTo(stderr, command, options, stdin);
  } finally {
    stderr.close();
  }
}

async function runLoggingTo(
  stderr: StderrFile,
  command: readonly string[],
  options: ProcessOptions,
  stdin?: Uint8Array,
): Promise<Outcome> {
  const { signal: abort, maxOutputBytes, outputFile } = options;
  abort?.throwIfAborted();
  const child = await startProcess(command, options, [stdin ? 'pipe' : 'ignore', 'pipe', stderr.descriptor]);
  const chunks: Buffer[] = [];
  let bytes = 0;
  let timedOut = false;

  const stop = (): void => {
    if (child.exitCode === null && child.signalCode === null) killTree(child.pid);
  };
  let timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, options.timeoutMs);
  const isFileOverCap = (): boolean =>
    outputFile !== undefined && (statSync(outputFile, { throwIfNoEntry: false })?.size ?? 0) > maxOutputBytes;
  const watch = setInterval(() => (isFileOverCap() || stderr.bytes > MOST_STDERR_BYTES) && stop(), FILE_CHECK_MS);
  abort?.addEventListener('abort', stop);

  // A program is free to exit without reading all of its input.
  child.stdin?.on('error', () => {}).end(stdin);
  child.stdout!.on('data', (chunk: Buffer) => {
    if ((bytes += chunk.length) <= maxOutputBytes) return void chunks.push(chunk);
    stop();
    child.stdout!.destroy();
  });
  child.once('exit', () => {
    clearTimeout(timer);
    const letGo = (): void => void child.stdout!.destroy();
    timer = setTimeout(() => {
      killLeftovers(child.pid);
      timer = setTimeout(letGo, LINGER_MS);
    }, LINGER_MS);
  });

  await once(child, 'close');
  clearTimeout(timer);
  clearInterval(watch);
  abort?.removeEventListener('abort', stop);
  abort?.throwIfAborted();
  if (bytes > maxOutputBytes || isFileOverCap()) return overCap(maxOutputBytes);
  if (stderr.bytes > MOST_STDERR_BYTES) return overCap(MOST_STDERR_BYTES, 'standard error');
  return { output: Buffer.concat(chunks), stderr: stderr.text(), ...(timedOut ? { timedOut } : endingOf(child)) };
}

const endingOf = ({ exitCode, signalCode }: ChildProcess): Pick<Outcome, 'exitCode' | 'signal'> =>
  signalCode ? { signal: signalCode } : { exitCode: exitCode! };
