// A worker's `process` has no terminal and gets no signals. This gives it both, so it must be imported first.
import { createReadStream, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import { Writable, type Readable } from 'node:stream';
import { isatty, ReadStream, WriteStream } from 'node:tty';
import { parentPort } from 'node:worker_threads';

/** Asks the main thread to start or stop passing on a signal. */
export type SignalRequest = [method: 'on' | 'off', signal: NodeJS.Signals];

/** Undefined for a file. */
function pipeAt(fd: number): Socket | undefined {
  try {
    return new Socket({ fd, readable: fd === 0, writable: fd > 0 });
  } catch {
    return undefined;
  }
}

function input(fd: number): Readable {
  const socket = isatty(fd) ? new ReadStream(fd) : pipeAt(fd);
  // Once nobody reads, it must not keep the command from ending.
  socket?.on('pause', () => socket.unref()).on('resume', () => socket.ref());
  return socket ?? createReadStream('', { fd, autoClose: false });
}

function output(fd: number): Writable {
  if (!isatty(fd))
    return pipeAt(fd) ?? new Writable({ write: (bytes: Buffer, _, done) => (writeFileSync(fd, bytes), done()) });
  const terminal = new WriteStream(fd) as WriteStream & { _refreshSize?(): void };
  process.on('SIGWINCH', () => terminal._refreshSize?.());
  return terminal;
}

for (const [fd, name] of ['stdin', 'stdout', 'stderr'].entries()) {
  let stream: Readable | Writable | undefined;
  Object.defineProperty(process, name, { get: () => (stream ??= fd === 0 ? input(fd) : output(fd)) });
}

const ask = (method: SignalRequest[0]) => (event: string) => {
  if (event in constants.signals) parentPort!.postMessage([method, event]);
};
process.on('newListener', ask('on')).on('removeListener', ask('off'));
// If its last listener left while the signal was on its way, it is raised again, to have its usual effect.
parentPort!.on(
  'message',
  (signal: NodeJS.Signals) => process.emit(signal, signal) || process.kill(process.pid, signal),
);
parentPort!.unref();
