import { randomUUID } from 'node:crypto';
import fs, { statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { parseProfileKey } from '../../core/corpus/profile-key';
import type { ExecutionRecord } from '../../core/corpus/record';
import { fileError } from '../files/files';
import { splitLines } from '../files/lines';
import type { Program } from '../run/program';
import { makeIgnoredFolder } from '../store/git-files';
import { locate } from './presets/preset';

export interface JournalEntry {
  record: ExecutionRecord;
  inputHash?: string;
  inputBytes?: number;
}

interface Location {
  fd: number;
  offset: number;
  length: number;
}

/**
 * The executions of a capture that is under way. Every run appends to a file of its own, so it never writes after a
 * torn line or into another run's line. Only where each entry lies is held in memory.
 */
export class Journal {
  private readonly locations = new Map<string, Location>();
  private readonly descriptors: number[] = [];
  private readonly openedAt = Date.now();
  private own?: { fd: number; size: number };
  /** When the oldest run that this one resumes began. */
  startedAt = this.openedAt;

  constructor(
    readonly folder: string,
    /** Stands for all the settings that bear on a result. */
    private readonly fingerprint: string,
  ) {}

  /** Takes in what earlier runs with the same settings finished. */
  async resume(visit: (entry: JournalEntry) => void): Promise<void> {
    for (const name of fs.existsSync(this.folder) ? fs.readdirSync(this.folder).sort() : []) {
      const [fingerprint, startedAt] = name.split('-');
      if (fingerprint !== this.fingerprint) continue;
      this.startedAt = Math.min(this.startedAt, Number(startedAt));
      const file = path.join(this.folder, name);
      const fd = this.open(file, 'r');
      let offset = 0;
      try {
        for await (const [line] of splitLines(fs.createReadStream(file), file)) {
          const entry = JSON.parse(line) as JournalEntry;
          const length = Buffer.byteLength(line);
          this.locations.set(entry.record.id, { fd, offset, length });
          offset += length + 1;
          visit(entry);
        }
      } catch (error) {
        // The run was killed in the middle of a line. That input is run again.
        if (!(error instanceof SyntaxError || error instanceof InputError)) throw error;
      }
    }
  }

  get isResumed(): boolean {
    return this.startedAt < this.openedAt;
  }

  get isEmpty(): boolean {
    return this.locations.size === 0;
  }

  has(id: string): boolean {
    return this.locations.has(id);
  }

  read(id: string): JournalEntry {
    const { fd, offset, length } = this.locations.get(id)!;
    const line = Buffer.allocUnsafe(length);
    fs.readSync(fd, line, 0, length, offset);
    return JSON.parse(line.toString()) as JournalEntry;
  }

  append(entry: JournalEntry): void {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`);
    try {
      const own = (this.own ??= { fd: this.createFile(), size: 0 });
      fs.appendFileSync(own.fd, line);
      this.locations.set(entry.record.id, { fd: own.fd, offset: own.size, length: line.length - 1 });
      own.size += line.length;
    } catch (error) {
      throw fileError(error, 'write', { file: this.folder });
    }
  }

  close(): void {
    for (const fd of this.descriptors.splice(0)) fs.closeSync(fd);
  }

  /** Forgets everything, on disk too. */
  discard(): void {
    this.close();
    this.locations.clear();
    this.own = undefined;
    this.startedAt = this.openedAt;
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private createFile(): number {
    makeIgnoredFolder(this.folder);
    return this.open(path.join(this.folder, `${this.fingerprint}-${this.openedAt}-${randomUUID()}.jsonl`), 'a+');
  }

  private open(file: string, flags: string): number {
    this.descriptors.push(fs.openSync(file, flags));
    return this.descriptors.at(-1)!;
  }
}

const statOf = (file: string): { mtimeMs: number } | undefined => {
  try {
    const stats = statSync(file);
    return stats.isFile() ? stats : undefined;
  } catch {
    // An argument or a profile key need not be a path at all.
    return undefined;
  }
};

/**
 * Takes up an interrupted capture, unless the program has changed since: half of one version and half of another
 * would be a corpus of neither. Gives the file that changed, if one did.
 */
export async function resume(
  journal: Journal,
  { command, options: { cwd } }: Program,
  target?: string,
): Promise<string | undefined> {
  const keys = new Set<string>();
  await journal.resume(({ record }) => {
    for (const key in record.profile) keys.add(key);
  });
  if (!journal.isResumed) return undefined;

  const covered = [...keys].map(parseProfileKey).flatMap((key) => (key.kind === 'opaque' ? [] : key.file));
  // Later arguments may be files that the program itself writes.
  const script = target?.replace(/#[\w$]+$/, '') ?? command.slice(1).find((word) => !word.startsWith('-')) ?? [];
  const changed = [...new Set([locate(command[0], cwd) ?? [], script, covered].flat())].find((file) => {
    const modifiedAt = Math.floor(statOf(path.resolve(cwd, file))?.mtimeMs ?? 0);
    return modifiedAt > journal.startedAt && modifiedAt <= Date.now();
  });
  if (changed) journal.discard();
  return changed;
}
