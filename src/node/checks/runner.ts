import { realpathSync } from 'node:fs';
import path from 'node:path';
import { parseProfileKey } from '../../core/corpus/profile-key';
import { Cache, cacheKey } from '../cache';
import { findInputs } from '../capture/inputs';
import { hashOf } from '../corpus/content';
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
import { captureTime } from './capture-time';
import { commandOptions, type CheckedCorpus } from './commands';
import { programWatcher, stableEnvironment, type ProgramFiles } from './program-files';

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

export interface ReuseOptions {
  /** Reuse nothing from before. */
  fresh?: boolean;
  /** Files that the caller writes, which are no part of the program. */
  ignored?: string[];
  /** Told why, the first time that the captured outputs cannot stand for the program's. */
  onOutdated?: (why: string) => void;
}

/** Runs a corpus's commands, and reuses a result for as long as nothing that it may depend on has changed. */
export class Runner {
  readonly counts = { made: 0, reused: 0 };
  readonly cache = new Cache('runs');
  /** Set once a command's files have proved too many to watch. */
  cannotWatch = false;
  private readonly options: CommandOptions;
  private readonly environment = cacheKey(stableEnvironment());
  private readonly madeHere = new Set<string>();
  private saidOutdated = false;
  private watcher?: ReturnType<typeof programWatcher>;
  private capturedAt?: Promise<number | undefined>;
  private inputs?: ReturnType<typeof findInputs>;

  constructor(
    private readonly place: CheckedCorpus,
    private readonly reuse: ReuseOptions,
  ) {
    this.options = commandOptions(place);
  }

  /** Whether the captured program would give the captured outputs again. */
  async captureIsCurrent(command: readonly string[]): Promise<boolean> {
    if (this.reuse.fresh) return false;
    const why = this.whyOutdated(command, await (this.capturedAt ??= captureTime(this.place.folder)));
    if (why === undefined) return true;
    if (!this.saidOutdated) this.reuse.onOutdated?.(why);
    this.saidOutdated = true;
    return false;
  }

  private whyOutdated(command: readonly string[], capturedAt: number | undefined): string | undefined {
    if (capturedAt === undefined)
      return 'The program may have changed: this corpus was not captured here with these settings and environment';
    const files = this.filesOf(command);
    if (!files) return 'The program may have changed: its files cannot all be watched';
    return files.changedAt < capturedAt ? undefined : "The program's files have changed since the capture";
  }

  async run(request: RunRequest): Promise<Outcome> {
    const { command, id, bytes, files = {}, seed, isFollowUp } = request;
    const stamp = this.filesOf(command)?.stamp;
    const contents = [bytes, ...Object.values(files)].map(hashOf);
    const { inputs } = this.place.settings.capture ?? {};
    const key = cacheKey(stamp, this.environment, this.options, inputs, command, id, contents, seed, isFollowUp);
    const mayReuse = this.madeHere.has(key) || (stamp !== undefined && !this.reuse.fresh);
    const known = mayReuse ? this.cache.get<Outcome>(key) : undefined;
    this.counts[known ? 'reused' : 'made']++;
    if (known) return known;
    const outcome = await this.runAnew(request);
    // A time-out or a crash may be the machine's doing, so it is tried again.
    if (outcome.exitCode === 0 || (outcome.exitCode !== undefined && !outcome.stderr)) {
      this.cache.set(key, outcome);
      this.madeHere.add(key);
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
    const { root } = await (this.inputs ??= findInputs(settings.capture.inputs, cwd, realpathSync(folder)));
    return asArgument(path.join(root, id), cwd);
  }

  private filesOf(command: readonly string[]): ProgramFiles | undefined {
    const { folder, corpus } = this.place;
    this.watcher ??= programWatcher({
      cwd: this.options.cwd,
      corpus: realpathSync.native(folder),
      covered: corpus.profileKeys.map(parseProfileKey).flatMap((key) => (key.kind === 'opaque' ? [] : key.file)),
      ignored: this.reuse.ignored ?? [],
    });
    const files = this.watcher(command);
    this.cannotWatch ||= !files;
    return files;
  }
}
