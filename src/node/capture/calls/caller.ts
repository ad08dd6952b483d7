import type { ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { InputError } from '../../../core/base/errors';
import type { CoverageLoader } from '../../coverage/loader';
import type { RunInput } from '../../run/command';
import { overCap, startProcess, type Outcome, type ProcessOptions } from '../../run/process';
import { killLeftovers, killTree } from '../../run/process-tree';
import { callCommand, type Program } from '../../run/program';
import { StderrKeeper } from '../../run/stderr';
import { profileOf, type Executor, type Run } from '../presets/executor';
import { programCoverage } from '../presets/node';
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
class Caller {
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

/** How many calls in used workers are compared with a process of their own. */
const SPOT_CHECKS = 3;
/** Workers are given up once this many have been lost, if that is so after most calls. */
const MOST_LOST = 8;

const alike = (a: Outcome, b: Outcome): boolean => a.exitCode === b.exitCode && a.output.equals(b.output);

/**
 * Gives the results of a process per input, without starting one. A worker loads the modules afresh for each call, and
 * is used again only if the call left the rest of its process as it was.
 */
export class FunctionExecutor implements Executor {
  private readonly idle: Caller[] = [];
  private calls = 0;
  private lost = 0;
  private spotChecks = 0;
  /** Once set, each input has a process of its own. */
  private whyAlone?: string;

  constructor(
    private readonly target: string,
    private readonly options: Program['options'],
    /** Calls the function in a process of its own. */
    private readonly alone: Executor,
    /** Without one, no coverage is collected. */
    private readonly loader?: CoverageLoader,
  ) {}

  async run(input: RunInput, signal: AbortSignal): Promise<Run> {
    if (this.whyAlone) return this.alone.run(input, signal);
    const used = this.idle.pop();
    const run = await this.callIn(used ?? (await Caller.start(this.target, this.options)), input, signal, !used);
    if (!run) return this.alone.run(input, signal);
    if (!used || run.exitCode === undefined) return run;
    if (this.spotChecks++ >= SPOT_CHECKS && !this.whyAlone) return run;
    const fresh = await this.alone.run(input, signal);
    if (alike(run, fresh)) return run;
    this.whyAlone = 'The function does not always give the same output for the same input';
    return fresh;
  }

  close(): string[] {
    for (const caller of this.idle.splice(0)) caller.end();
    return this.whyAlone ? [`${this.whyAlone}, so each input had a process of its own.`] : [];
  }

  /** Undefined if the call threw, or ended the worker: a process of its own shows how. */
  private async callIn(
    caller: Caller,
    { bytes }: RunInput,
    signal: AbortSignal,
    isNew: boolean,
  ): Promise<Run | undefined> {
    const request = { input: Buffer.from(bytes).toString('base64'), withCoverage: this.loader !== undefined };
    const call = await caller.call(request, { ...this.options, signal });
    this.calls++;
    if (call?.isClean && caller.isAlive) {
      this.idle.push(caller);
    } else {
      caller.end();
      if (++this.lost >= MOST_LOST && this.lost > this.calls / 2)
        this.whyAlone ??= 'The function changes or ends the process that it runs in';
    }
    if (!call) return undefined;
    const { coverage, isClean, loadError, ...outcome } = call;
    if (loadError && isNew) throw new InputError(`cannot load ${this.target}: ${loadError}`);
    if (outcome.exitCode === undefined && !outcome.timedOut && !outcome.signal) return undefined;
    return { ...outcome, ...(this.loader && coverage && profileOf(programCoverage(this.loader, [coverage]))) };
  }
}
