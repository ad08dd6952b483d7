import { DEFAULT_TIMEOUT, timeoutMs } from '../../../core/capture/settings';
import { InputError } from '../../../core/errors';
import { plural } from '../../../core/format';
import type { Coverage, CoverageLoader } from '../../coverage';
import type { RunInput } from '../../run/command';
import type { Outcome } from '../../run/process';
import type { Program } from '../../run/program';
import { profileOf, type Executor, type Run } from '../executor';
import { programCoverage } from '../presets/node';
import { Caller, type Call } from './caller';

/** How many calls in used workers are compared with a process of their own. */
const SPOT_CHECKS = 3;
const CHEAP_CANARY_MS = 2;

interface Worker {
  caller: Caller;
  /** What loading the module printed and covered. A process of its own would show this with every input. */
  loading: { output: Buffer; coverage: Coverage[] };
  /** A call made while the worker was as good as new. While it repeats alike, the worker still is. */
  canary?: { input: string; call: Call; ms: number };
}

const alike = (a: Outcome, b?: Outcome): boolean => a.exitCode === b?.exitCode && a.output.equals(b!.output);

/** Calls a function in long-lived workers, and makes sure that no call shows the effect of an earlier one. */
export class FunctionExecutor implements Executor {
  private readonly idle: Worker[] = [];
  private spotChecks = 0;
  private replaced = 0;
  private dependsOnEarlierCalls = false;

  constructor(
    private readonly target: string,
    private readonly options: Program['options'],
    /** Calls the function in a process of its own. */
    private readonly alone: Executor,
    /** Without one, no coverage is collected. */
    private readonly loader?: CoverageLoader,
  ) {}

  async run(input: RunInput, signal: AbortSignal): Promise<Run> {
    if (this.dependsOnEarlierCalls) return this.alone.run(input, signal);
    const worker = this.idle.pop() ?? (await this.startWorker(signal));
    const isUsed = worker.canary !== undefined;
    const run = await this.callIn(worker, Buffer.from(input.bytes).toString('base64'), signal);
    // The worker died: only a process of its own shows how, and that this input was the cause.
    if (!run) return this.alone.run(input, signal);
    if (!isUsed || run.exitCode === undefined) return run;
    if (this.spotChecks++ >= SPOT_CHECKS && !this.dependsOnEarlierCalls) return run;
    const fresh = await this.alone.run(input, signal);
    this.dependsOnEarlierCalls ||= !alike(run, fresh);
    return alike(run, fresh) ? run : fresh;
  }

  close(): string[] {
    for (const { caller } of this.idle.splice(0)) caller.end();
    const cause = 'The function does not always give the same output for the same input';
    if (this.dependsOnEarlierCalls) return [`${cause}, so each input had a process of its own.`];
    return this.replaced > 0 ? [`${cause}, so ${plural(this.replaced, 'worker')} had to be replaced.`] : [];
  }

  private coverageOf({ coverage }: Call): Coverage[] {
    return this.loader && coverage ? programCoverage(this.loader, [coverage]) : [];
  }

  private async startWorker(signal: AbortSignal): Promise<Worker> {
    const caller = await Caller.start(this.target, this.options);
    const patience = Math.max(this.options.timeoutMs, timeoutMs(DEFAULT_TIMEOUT));
    const load = await caller.call({ withCoverage: true }, { ...this.options, timeoutMs: patience, signal });
    if (load?.exitCode === 0) return { caller, loading: { output: load.output, coverage: this.coverageOf(load) } };
    caller.end();
    const printed = /^\w*Error\b.*/m.exec(load?.stderr ?? '')?.[0] ?? load?.stderr.trim();
    const cause = load?.timedOut ? 'it did not finish loading in time' : printed || 'it ended the process';
    throw new InputError(`cannot load ${this.target}: ${cause}`);
  }

  private async callIn(worker: Worker, input: string, signal: AbortSignal): Promise<Run | undefined> {
    const { caller, loading, canary } = worker;
    const options = { ...this.options, signal };
    const startedAt = performance.now();
    const call = await caller.call({ input, withCoverage: this.loader !== undefined }, options);
    if (!call) return undefined;

    const own = { input, call, ms: performance.now() - startedAt };
    const check = canary ?? own;
    if (caller.isAlive) {
      if (!alike(check.call, await caller.call({ input: check.input, withCoverage: false }, options))) {
        this.replaced++;
        caller.end();
      } else if (canary || call.exitCode === 0) {
        worker.canary = check.ms > CHEAP_CANARY_MS && own.ms < check.ms / 2 && call.exitCode === 0 ? own : check;
        this.idle.push(worker);
      } else {
        // A call that throws is a poor canary: it may throw alike in any state.
        caller.end();
      }
    }
    const { coverage, ...outcome } = call;
    const profile = coverage && profileOf([...loading.coverage, ...this.coverageOf(call)]);
    return { ...outcome, ...profile, output: Buffer.concat([loading.output, call.output]) };
  }
}
