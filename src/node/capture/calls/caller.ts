import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { overCap, startProcess, type Outcome, type ProcessOptions } from '../../run/process';
import { killLeftovers, killTree } from '../../run/process-tree';
import { callCommand, type Program } from '../../run/program';
import { StderrKeeper } from '../../run/stderr';
import type { CallReply, CallRequest } from './protocol';

export type Call = Outcome & Partial<CallReply>;

/** Once V8 optimises a function, it no longer counts all of its calls. */
const UNOPTIMISED = ['--no-opt', '--no-maglev'];

/** Hands on a stream's chunks up to a marker, which may itself be cut across chunks. */
function untilMarker(marker: string, keep: (chunk: Buffer) => void, done: () => void): (chunk: Buffer) => void {
  let held: Buffer | undefined = Buffer.alloc(0);
  return (chunk) => {
    if (!held) return;
    const data: Buffer = Buffer.concat([held, chunk]);
    const at = data.indexOf(marker);
    const end = at >= 0 ? at : Math.max(0, data.length - marker.length);
    keep(data.subarray(0, end));
    held = at >= 0 ? undefined : data.subarray(end);
    if (at >= 0) done();
  };
}

/** A long-lived process that calls the function. Unlike a thread, it can crash or be ended without harm to us. */
export class Caller {
  private ended = false;

  private constructor(private readonly child: ChildProcess & { pid: number }) {
    child.once('exit', () => {
      this.ended = true;
      killLeftovers(child.pid);
    });
  }

  /** It takes `node` from PATH: inside the editor, our own executable is the editor. */
  static async start(target: string, options: Program['options']): Promise<Caller> {
    const command = callCommand(target, options.isPrediction).toSpliced(1, 0, ...UNOPTIMISED);
    return new Caller(await startProcess(command, options, ['ignore', 'pipe', 'pipe', 'ipc']));
  }

  get isAlive(): boolean {
    return !this.ended;
  }

  end(): void {
    if (!this.ended) killTree(this.child.pid);
    this.ended = true;
  }

  /** Gives undefined if the process died. A time-out, too much output or an abort ends it. */
  async call(request: Omit<CallRequest, 'marker'>, options: ProcessOptions): Promise<Call | undefined> {
    const { child } = this;
    const { timeoutMs, maxOutputBytes, signal } = options;
    const marker = randomUUID();
    const chunks: Buffer[] = [];
    const stderr = new StderrKeeper();
    const outcome = (): Outcome => ({ output: Buffer.concat(chunks), stderr: stderr.text() });
    let bytes = 0;
    let reply: CallReply | undefined;
    let cleanUp = (): void => {};

    signal?.throwIfAborted();
    if (this.ended) return undefined;
    const call = await new Promise<Call | undefined>((resolve) => {
      let awaited = 3;
      const arrived = (): void => void (--awaited === 0 && resolve({ ...outcome(), ...reply }));
      const giveUp = (call?: Call): void => {
        this.end();
        resolve(call);
      };
      const keepOutput = (chunk: Buffer): void => {
        if ((bytes += chunk.length) > maxOutputBytes) giveUp(overCap(maxOutputBytes));
        else chunks.push(chunk);
      };
      const onOutput = untilMarker(marker, keepOutput, arrived);
      const onStderr = untilMarker(marker, (chunk) => stderr.add(chunk), arrived);
      const onReply = (message: CallReply): void => {
        reply = message;
        arrived();
      };
      const onEnd = (): void => giveUp();
      const timer = setTimeout(() => giveUp({ ...outcome(), timedOut: true }), timeoutMs);

      child.on('message', onReply).on('exit', onEnd);
      child.stdout!.on('data', onOutput);
      child.stderr!.on('data', onStderr);
      signal?.addEventListener('abort', onEnd);
      cleanUp = () => {
        clearTimeout(timer);
        child.off('message', onReply).off('exit', onEnd);
        child.stdout!.off('data', onOutput);
        child.stderr!.off('data', onStderr);
        signal?.removeEventListener('abort', onEnd);
      };
      child.send({ ...request, marker }, (error) => error && onEnd());
    });
    cleanUp();
    signal?.throwIfAborted();
    return call;
  }
}
