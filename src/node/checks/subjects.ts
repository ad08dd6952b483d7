import path from 'node:path';
import { hashText, memoize } from '../../core/base/collections';
import { LIMITS } from '../../core/base/limits';
import { seededRandom, type Random } from '../../core/base/random';
import { shorten } from '../../core/base/text';
import { pairOf, textData, Unreadable, type Data, type Pair } from '../../core/checks/documents';
import { readPrediction } from '../../core/checks/formats';
import { finderOf, selectorName, type Found } from '../../core/checks/selectors';
import type { Mask } from '../../core/corpus/masks';
import { crashCause } from '../../core/crashes/crashes';
import type { NumberSource } from '../../core/settings/fields';
import { NUMBER, transformText, type Transform } from '../../core/settings/transforms';
import { readBytes } from '../files/read';
import type { Outcome } from '../run/process';
import { programOf } from '../run/program';
import type { CheckContext, RunRequest } from './check';
import { bytesData, CommandFailed, commandOptions, hasProgram, type SignsOfLife } from './commands';
import type { Patterns, Reader } from './patterns';

/** The program under test crashed, as opposed to one of the check's own commands. */
export class ProgramCrashed extends CommandFailed {}

/** The executions or files that a check applies to, cheapest to read first. */
export function subjectsOf({ sample, data }: { sample?: number; data?: string[] }, context: CheckContext): Pair[] {
  const { executions, costs } = context.corpus;
  if (data) {
    const { cwd } = commandOptions(context);
    return data.map((id) => ({ id, input: bytesData(readBytes(path.resolve(cwd, id), LIMITS.content)) }));
  }
  const hashes = executions.map(({ id }) => hashText(id));
  return [...executions.keys()]
    .sort((a, b) => hashes[a] - hashes[b])
    .slice(0, sample)
    .sort((a, b) => costs[a] - costs[b] || a - b)
    .map((index) => pairOf(executions[index]));
}

const selectorReader = memoize((source: NumberSource): Reader<Found | undefined> => {
  const find = finderOf(source);
  return { name: selectorName(source), read: (output) => find(output.text() ?? '', output.language) };
});

const capturedCommand = memoize(({ folder, settings }: CheckContext) => programOf(folder, settings.capture).command);

/** What the subjects of one check have in common. */
interface Shared {
  context: CheckContext;
  signs: SignsOfLife;
  patterns: Patterns;
  mask: Mask;
  /** The program under test, if not the captured one. */
  program?: readonly string[];
}

/** The things that a check can do with one input. They throw `Unreadable` or `CommandFailed` where they cannot. */
export class Subject {
  private seeded?: Random;

  constructor(
    readonly pair: Pair,
    private readonly shared: Shared,
    readonly signal?: AbortSignal,
  ) {}

  get random(): Random {
    return (this.seeded ??= seededRandom(this.shared.context.seed, hashText(this.pair.id)));
  }

  get input(): Data {
    if (!this.pair.input) throw new Unreadable('the corpus does not hold its input');
    return this.pair.input;
  }

  /** The program's output as it is today. The captured one stands in only on request, or with no program to run. */
  async output(): Promise<Data> {
    const { settings, captured } = this.shared.context;
    const { output } = this.pair;
    const standsIn = !this.shared.program && (captured || !hasProgram(settings));
    return output && standsIn ? output : this.runProgram(this.input);
  }

  runProgram(input: Data, options: Pick<RunRequest, 'seed' | 'isFollowUp'> = {}): Promise<Data> {
    const command = this.shared.program ?? capturedCommand(this.shared.context);
    return this.runVersion(command, input, options, ProgramCrashed);
  }

  /** Runs some version of the program. A classifier's output comes back in the form that the corpus has. */
  async runVersion(
    command: readonly string[],
    input: Data,
    options: Pick<RunRequest, 'seed' | 'isFollowUp'> = {},
    Failure = CommandFailed,
  ): Promise<Data> {
    const { corpus, settings } = this.shared.context;
    const outcome = await this.run(command, input, options);
    if (crashCause(outcome, settings.capture?.normalExitCodes)) throw new Failure(command, outcome);
    this.shared.signs.ended(command, this.pair.id, outcome);
    const index = corpus.indexOf.get(this.pair.id);
    const execution = index === undefined ? undefined : corpus.executions[index];
    if (!execution?.prediction || execution.output) return bytesData(outcome.output, this.pair.output?.language);
    try {
      return textData(JSON.stringify(readPrediction(outcome.output.toString())), 'json');
    } catch (error) {
      throw new Failure(command, { ...outcome, stderr: `its output is ${(error as Unreadable).message}` });
    }
  }

  run(command: readonly string[], input: Data, options: Partial<RunRequest> = {}): Promise<Outcome> {
    return this.shared.context.runner.run({
      command,
      id: this.pair.id,
      bytes: input.read(),
      signal: this.signal,
      ...options,
    });
  }

  async transform(transform: Transform, data: Data = this.input): Promise<Data> {
    if (Array.isArray(transform)) return bytesData(await this.printedBy(transform, data), data.language);
    const text = data.text();
    if (text === undefined) throw new Unreadable('it is binary, and a built-in transformation needs text');
    const edit = (): string => transformText(transform, text, this.random);
    if (typeof transform === 'string' || transform.regex === undefined) return textData(edit(), data.language);
    return textData(this.shared.patterns.limitOn(selectorName(transform)).run(this.pair.id, edit), data.language);
  }

  /** Undefined where a built-in transformation leaves the input as it is, so that nothing would be tested. */
  async changedInput(transform: Transform): Promise<Data | undefined> {
    const input = await this.transform(transform);
    const isEdit = !Array.isArray(transform) && transform !== 'identity';
    return isEdit && input.text() === this.input.text() ? undefined : input;
  }

  async numberIn(output: Data, source: NumberSource): Promise<number> {
    if (source.probabilityOf !== undefined) {
      const probability = readPrediction(output.text() ?? '').probabilities?.[source.probabilityOf];
      if (typeof probability === 'number') return probability;
      throw new Unreadable(`the prediction gives no probability for "${source.probabilityOf}"`);
    }
    const found = source.command
      ? (await this.printedBy(source.command, output)).toString()
      : (await this.read(selectorReader(source), output))?.value;
    const number = found?.trim();
    // "1,234" must not be read as 1.
    if (number && number.match(NUMBER)?.[0] === number) return Number(number);
    throw new Unreadable(number ? `"${shorten(number, 40)}" is not a number` : 'no number was found in the output');
  }

  read<R>(reader: Reader<R>, data: Data): Promise<R> {
    return this.shared.patterns.apply(reader, this.pair, data);
  }

  /** Without the noise that the settings name. */
  masked(output: Data): Data {
    const { settings } = this.shared.context;
    const text = settings.masks.length > 0 ? output.text() : undefined;
    return text === undefined ? output : textData(this.shared.mask(text, this.pair.id), output.language);
  }

  private async printedBy(command: readonly string[], input: Data): Promise<Buffer> {
    const outcome = await this.run(command, input);
    if (outcome.exitCode !== 0) throw new CommandFailed(command, outcome);
    return outcome.output;
  }
}
