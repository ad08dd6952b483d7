import path from 'node:path';
import { MEGABYTE } from '../../core/base/limits';
import type { Task } from '../../core/base/task';
import type { Findings } from '../../core/checks/result';
import { recordedInputFiles } from '../capture/ids';
import { cacheKey, type Cache } from '../files/cache';
import { hashOf } from '../files/files';
import {
  asArgument,
  fillIn,
  mentions,
  runCommandIn,
  withScratch,
  writeInto,
  type CommandOptions,
} from '../run/command';
import type { Outcome } from '../run/process';
import { commandOptions, type CheckedCorpus } from './commands';

export interface CheckContext extends CheckedCorpus, Task {
  runner: Runner;
  /** Where violations keep their outputs. */
  evidence: Cache;
  seed: number;
  jobs?: number;
  /** Take the captured outputs for the program's, instead of running it. */
  captured?: boolean;
  /** The corpus whose sets a behaviour test names, where another corpus's model is tested on them. */
  setsOf?: string;
}

/** A kind of machine oracle. To add one, list its settings in `core/checks/settings.ts` and itself in `kinds/`. */
export interface CheckKind<Settings> {
  /** The check as a sentence. */
  describe(check: Settings): string;
  /** An `InputError` that it throws makes the check an error. */
  run(check: Settings, context: CheckContext): Promise<Findings>;
}

const MOST_KEPT_BYTES = 128 * MEGABYTE;
/** About what a key and an empty outcome take. */
const ENTRY_BYTES = 500;

export interface RunRequest {
  command: readonly string[];
  id: string;
  bytes: Uint8Array;
  files?: Record<string, Uint8Array>;
  /** Given to the command as {seed} and as CARIAL_SEED. */
  seed?: number;
  /** It is to run even if the same bytes have run as a first input. */
  isFollowUp?: boolean;
  signal?: AbortSignal;
}

/**
 * Runs a corpus's commands for one batch of checks, which share a run that several of them need. Nothing is kept for
 * a later batch, since nothing can tell whether a program, or anything that it reads, has changed meanwhile.
 */
export class Runner {
  readonly counts = { made: 0, reused: 0 };
  private readonly options: CommandOptions;
  private readonly kept = new Map<string, Outcome>();
  private keptBytes = 0;
  private inputs?: ReturnType<typeof recordedInputFiles>;

  constructor(private readonly place: CheckedCorpus) {
    this.options = commandOptions(place);
  }

  async run(request: RunRequest): Promise<Outcome> {
    const { command, id, bytes, files = {}, seed, isFollowUp } = request;
    const key = cacheKey(command, id, [bytes, ...Object.values(files)].map(hashOf), seed, isFollowUp);
    const known = this.kept.get(key);
    this.counts[known ? 'reused' : 'made']++;
    if (known) return known;
    const outcome = await this.runAnew(request);
    // A time-out or a crash may be the machine's doing, so it is tried again.
    const isAnswer = outcome.exitCode === 0 || (outcome.exitCode !== undefined && !outcome.stderr);
    const size = ENTRY_BYTES + outcome.output.length + outcome.stderr.length;
    if (isAnswer && this.keptBytes + size <= MOST_KEPT_BYTES) {
      this.kept.set(key, outcome);
      this.keptBytes += size;
    }
    return outcome;
  }

  private runAnew({ command, id, bytes, files, seed, signal }: RunRequest): Promise<Outcome> {
    const env = seed === undefined ? undefined : { ...process.env, CARIAL_SEED: String(seed) };
    return withScratch(async (scratch) => {
      const file = mentions(command, 'input') ? writeInto(path.join(scratch, 'input'), id, bytes) : undefined;
      const seeded = seed === undefined ? command : fillIn(command, { seed: String(seed) });
      const outcome = await runCommandIn(scratch, seeded, { bytes, file }, { ...this.options, files, env, signal });
      if (!file || !outcome.output.includes(file)) return outcome;
      // The temporary path differs in every run, and must not make two outputs differ.
      const [text, from, to] = [outcome.output, file, await this.pathAsCaptured(id)].map((part) =>
        Buffer.from(part).toString('latin1'),
      );
      return { ...outcome, output: Buffer.from(text.split(from).join(to), 'latin1') };
    });
  }

  /** The input's path as the capture gave it to the program, so that an output which names it is the captured one. */
  private async pathAsCaptured(id: string): Promise<string> {
    const { folder, settings, corpus } = this.place;
    const { cwd } = this.options;
    if (!settings.capture?.inputs.length || !corpus.indexOf.has(id)) return id;
    return asArgument((await (this.inputs ??= recordedInputFiles(folder, settings.capture)))(id), cwd);
  }
}
