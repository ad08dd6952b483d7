import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readPrediction } from '../../core/checks/compare/formats';
import { Unreadable } from '../../core/checks/documents';
import type { NumberSource } from '../../core/checks/fields';
import { finderOf } from '../../core/checks/selectors';
import { pairOf, shorten, textData, type Data, type Pair } from '../../core/checks/subject';
import { NUMBER, transformText, type Transform } from '../../core/checks/transforms';
import { memoize } from '../../core/collections';
import { crashCause } from '../../core/corpus/crashes';
import { seededRandom, type Random } from '../../core/random';
import { hashText } from '../../core/text-hash';
import { fileError } from '../files';
import { programOf } from '../run/program';
import type { CheckContext } from './check';
import { bytesData, CommandFailed, commandOptions, hasProgram, type SignsOfLife } from './commands';
import type { RunRequest } from './runner';
import { withTimeLimit } from './time-limit';

/** The program under test crashed, as opposed to one of the check's own commands. */
export class ProgramCrashed extends CommandFailed {}

/** The executions or files that a check applies to, cheapest to read first. */
export function subjectsOf({ sample, data }: { sample?: number; data?: string[] }, context: CheckContext): Pair[] {
  const { executions, costs } = context.corpus;
  if (data) {
    return data.map((id) => {
      try {
        return { id, input: bytesData(readFileSync(path.resolve(commandOptions(context).cwd, id))) };
      } catch (error) {
        throw fileError(error, 'read', { file: id });
      }
    });
  }
  const hashes = executions.map(({ id }) => hashText(id));
  return [...executions.keys()]
    .sort((a, b) => hashes[a] - hashes[b])
    .slice(0, sample)
    .sort((a, b) => costs[a] - costs[b] || a - b)
    .map((index) => pairOf(executions[index]));
}

const finders = memoize(finderOf);

/** The things that a check can do with one input. They throw `Unreadable` or `CommandFailed` where they cannot. */
export class Subject {
  readonly random: Random;

  constructor(
    readonly pair: Pair,
    private readonly context: CheckContext,
    private readonly signs: SignsOfLife,
    /** The program under test, if not the captured one. */
    private readonly program?: readonly string[],
    private readonly signal?: AbortSignal,
  ) {
    this.random = seededRandom(context.seed, hashText(pair.id));
  }

  get input(): Data {
    if (!this.pair.input) throw new Unreadable('the corpus does not hold its input');
    return this.pair.input;
  }

  /** The program's output as it is today. With no program to run, the captured one. */
  async output(): Promise<Data> {
    const { settings, folder, runner, captured } = this.context;
    const { id, output } = this.pair;
    if (this.program || !output) return this.runProgram(this.input);
    if (captured || !hasProgram(settings)) return output;
    const { command } = programOf(folder, settings.capture);
    // An output that names its input may hold a form of the path that no later run will have.
    const namesInput = output.text()?.includes(path.posix.basename(id));
    if (namesInput || !(await runner.captureIsCurrent(command))) return this.runProgram(this.input);
    this.signs.worked(command);
    runner.counts.reused++;
    return output;
  }

  runProgram(input: Data, options: Pick<RunRequest, 'seed' | 'isFollowUp'> = {}): Promise<Data> {
    const command = this.program ?? programOf(this.context.folder, this.context.settings.capture).command;
    return this.runVersion(command, input, options, ProgramCrashed);
  }

  /** Runs some version of the program. A classifier's output comes back in the form that the corpus has. */
  async runVersion(
    command: readonly string[],
    input: Data,
    options: Pick<RunRequest, 'seed' | 'isFollowUp'> = {},
    Failure = CommandFailed,
  ): Promise<Data> {
    const { corpus, settings } = this.context;
    const outcome = await this.run(command, input, options);
    if (crashCause(outcome, settings.capture?.normalExitCodes)) throw new Failure(command, outcome);
    this.signs.ended(command, this.pair.id, outcome);
    const index = corpus.indexOf.get(this.pair.id);
    const execution = index === undefined ? undefined : corpus.executions[index];
    if (!execution?.prediction || execution.output) return bytesData(outcome.output, this.pair.output?.language);
    try {
      return textData(JSON.stringify(readPrediction(outcome.output.toString())), 'json');
    } catch (error) {
      throw new Failure(command, { ...outcome, stderr: `its output is ${(error as Unreadable).message}` });
    }
  }

  run(
    command: readonly string[],
    input: Data,
    options: Partial<RunRequest> = {},
  ): ReturnType<CheckContext['runner']['run']> {
    return this.context.runner.run({ command, id: this.pair.id, bytes: input.read(), signal: this.signal, ...options });
  }

  async transform(transform: Transform, data: Data = this.input): Promise<Data> {
    if (Array.isArray(transform)) return bytesData(await this.printedBy(transform, data), data.language);
    const text = data.text();
    if (text === undefined) throw new Unreadable('it is binary, and a built-in transformation needs text');
    return textData(
      this.guard(() => transformText(transform, text, this.random)),
      data.language,
    );
  }

  async numberIn(output: Data, source: NumberSource): Promise<number> {
    const text = output.text() ?? '';
    if (source.probabilityOf !== undefined) {
      const probability = readPrediction(text).probabilities?.[source.probabilityOf];
      if (typeof probability === 'number') return probability;
      throw new Unreadable(`the prediction gives no probability for "${source.probabilityOf}"`);
    }
    const found = source.command
      ? (await this.printedBy(source.command, output)).toString()
      : this.guard(() => finders(source)(text, output.language))?.value;
    const number = found?.trim();
    // "1,234" must not be read as 1.
    if (number && number.match(NUMBER)?.[0] === number) return Number(number);
    throw new Unreadable(number ? `"${shorten(number, 40)}" is not a number` : 'no number was found in the output');
  }

  /** For work that applies the user's patterns, masks included. */
  guard<T>(work: () => T): T {
    return withTimeLimit('a pattern or mask', () => this.pair.id, work);
  }

  private async printedBy(command: readonly string[], input: Data): Promise<Buffer> {
    const outcome = await this.run(command, input);
    if (outcome.exitCode !== 0) throw new CommandFailed(command, outcome);
    return outcome.output;
  }
}
