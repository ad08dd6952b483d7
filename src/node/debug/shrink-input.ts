import { availableParallelism } from 'node:os';
import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import { endsAs } from '../../core/crashes/crashes';
import { shrink } from '../../core/debug/shrink';
import { symptomTest } from '../checks/signature';
import { blankCredentials } from '../credentials/scan';
import { programOf, runProgram } from '../run/program';
import type { Store } from '../store/store';
import { findExecution, sideOf } from '../store/views';

export const MOST_RUNS = 1500;

export interface Shrunk {
  input: Buffer;
  output: Buffer;
  /** False if the limit on runs was reached first. */
  isMinimal: boolean;
}

/** The smallest input found that still matches the signatures of the execution's symptoms, or still crashes as it did. */
export async function shrinkInput(store: Store, id: string, { signal, progress }: Task = {}): Promise<Shrunk> {
  const { corpus, settings, reviewed } = store;
  const { index, cause, execution } = findExecution(corpus, id);
  const symptoms = index === undefined ? [] : (reviewed.state.findingOn(index)?.symptoms ?? []);
  if (cause === undefined && symptoms.length === 0)
    throw new InputError(`"${id}" is not a failure, so there is nothing to keep`);
  const tests = symptoms.map((symptom) => symptomTest(store, symptom));
  const program = programOf(store.folder, settings.capture);
  const original = sideOf(corpus, id, 'input');
  // Latin-1 makes each byte of a binary input one character.
  const encoding = original.text() === undefined ? 'latin1' : 'utf8';

  async function failingOutput(text: string): Promise<Buffer | undefined> {
    const input = Buffer.from(text, encoding);
    const outcome = await runProgram(program, { bytes: input, name: id }, signal);
    const ending = { ...outcome, stderr: blankCredentials(outcome.stderr) };
    if (!endsAs(cause, ending, settings.capture?.normalExitCodes)) return undefined;
    const run = { id, input, output: outcome.output, outputLanguage: execution.output?.language };
    for (const test of tests) if (!(await test(run, signal))) return undefined;
    return outcome.output;
  }

  const whole = Buffer.from(original.read()).toString(encoding);
  let output = await failingOutput(whole);
  if (!output)
    throw new InputError(`run again, "${id}" ${cause ? 'does not crash as it did' : 'does not match its signature'}`);
  const { text, isMinimal } = await shrink(whole, async (candidate) => (await failingOutput(candidate)) !== undefined, {
    atOnce: availableParallelism(),
    mostTries: MOST_RUNS,
    onShrunk: (shorter) =>
      progress?.({
        message: `Shrinking ${id}: ${plural(Buffer.byteLength(shorter, encoding), 'byte')} of ${original.bytes}`,
      }),
  });
  output = await failingOutput(text);
  if (!output) throw new InputError(`"${id}" cannot be shrunk: the program does not fail the same way on every run`);
  return { input: Buffer.from(text, encoding), output, isMinimal };
}
