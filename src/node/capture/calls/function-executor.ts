import { InputError } from '../../../core/errors';
import type { CoverageLoader } from '../../coverage';
import type { RunInput } from '../../run/command';
import type { Outcome } from '../../run/process';
import type { Program } from '../../run/program';
import { profileOf, type Executor, type Run } from '../executor';
import { programCoverage } from '../presets/node';
import { Caller } from './caller';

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
