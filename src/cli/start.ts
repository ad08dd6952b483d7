#!/usr/bin/env node
// V8 aborts a process whose main thread runs out of memory, but only ends a worker. So the commands run in a worker,
// and this thread is left to say what happened. It imports nothing of theirs, since it would have to compile it too.
import { readFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import path from 'node:path';
import { inspect } from 'node:util';
import { compileFunction } from 'node:vm';
import { isMainThread, SHARE_ENV, Worker } from 'node:worker_threads';
import { MEGABYTE } from '../core/base/limits';
import type { SignalRequest } from './common/worker-process';

/** The heap's limit includes the young generation, which `--max-old-space-size` does not. */
const YOUNG_GENERATION_MB = 48;

function stop(message: string): never {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}carial: ${message}\n`);
  process.exit(2);
}

async function onError(error: NodeJS.ErrnoException): Promise<never> {
  if (error?.code !== 'ERR_WORKER_OUT_OF_MEMORY') stop(`unexpected error: ${inspect(error)}`);
  const { heap_size_limit: limit } = (await import('node:v8')).getHeapStatistics();
  const allowed = Math.round(limit / MEGABYTE) - YOUNG_GENERATION_MB;
  stop(
    `the data does not fit in the ${allowed} MB of memory that Node.js allows. ` +
      `Use a part of it, or allow more (NODE_OPTIONS=--max-old-space-size=${2 * allowed})`,
  );
}

/** Texts and typed arrays lie outside a worker's limit, and there the system would end the process with no word. */
function stopIfMachineIsFull(): void {
  const room = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (process.memoryUsage.rss() < 0.95 * room) return;
  const cause = `the data does not fit in the ${Math.round(room / MEGABYTE)} MB of memory that this machine has`;
  stop(`${cause}. Use a part of it, or a larger machine`);
}

function supervise(): void {
  // With `stdout` and `stderr`, this thread leaves them alone. The worker opens them itself.
  const worker = new Worker(__filename, { argv: process.argv.slice(2), env: SHARE_ENV, stdout: true, stderr: true });
  const forward = (signal: NodeJS.Signals): void => worker.postMessage(signal);
  worker
    .on('message', ([method, signal]: SignalRequest) => process[method](signal, forward))
    .on('error', (error) => void onError(error))
    .on('exit', (status) => (process.exitCode = status));
  setInterval(stopIfMachineIsFull, 100).unref();
}

/** As `require`, but with the code that the build compiled, which saves more time than a worker takes to start. */
function runCommands(): void {
  const filename = path.join(__dirname, 'commands.cjs');
  const options = { filename, cachedData: readFileSync(path.join(__dirname, 'commands.cache')) };
  const run = compileFunction(readFileSync(filename, 'utf8'), ['require', '__filename', '__dirname'], options);
  Reflect.apply(run, undefined, [require, filename, __dirname]);
}

if (isMainThread) supervise();
else runCommands();
