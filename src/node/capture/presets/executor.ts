import { InputError } from '../../../core/base/errors';
import { toProfile, type Coverage } from '../../coverage/loader';
import { runCommandIn, withScratch, type RunInput } from '../../run/command';
import type { Outcome } from '../../run/process';
import { programEnvironment, type Program } from '../../run/program';
import type { Collector } from './preset';

export interface Run extends Outcome {
  profile?: Record<string, number>;
  /** Why there is no profile, or what it leaves out. */
  coverageProblem?: string;
}

/** Runs the program on one input after another, several at a time. */
export interface Executor {
  run(input: RunInput, signal: AbortSignal): Promise<Run>;
  /** Ends whatever it kept running, and gives what the user should know. */
  close(): string[];
}

export function profileOf(reports: Coverage[]): Pick<Run, 'profile' | 'coverageProblem'> {
  const profile = toProfile(...reports);
  const [coverageProblem] = reports.flatMap(({ warnings }) => warnings);
  return Object.keys(profile).length > 0
    ? { profile, coverageProblem }
    : { coverageProblem: coverageProblem ?? 'no line of a source file was covered' };
}

export function processPerInput({ command, options }: Program, collector: Collector): Executor {
  // Reading `process.env` is slow, so it is copied once.
  const inherited = programEnvironment();
  return {
    run: (input, signal) =>
      withScratch(async (scratch) => {
        const instrumented = collector.instrument(scratch);
        const env = { ...inherited, ...instrumented.env };
        const ran = await runCommandIn(scratch, instrumented.command ?? command, input, {
          ...options,
          env,
          signal,
        });
        const outcome = { ...ran, stderr: collector.ownStderr?.(ran.stderr) ?? ran.stderr };
        if (outcome.exitCode === undefined) return outcome;
        try {
          return { ...outcome, ...profileOf(await collector.collect(scratch, signal)) };
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          return { ...outcome, coverageProblem: error.message };
        }
      }),
    close: () => [],
  };
}
