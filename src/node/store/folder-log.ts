import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { getOrAdd } from '../../core/base/collections';
import { InputError, messageOf } from '../../core/base/errors';
import { actionOf, LOG_VERSION, type Change, type LogEntry, type ReviewLog } from '../../core/review/log/entries';
import { blankCredentials } from '../credentials/scan';
import { errorCode, fileError } from '../files/files';
import { mergeLogsByUnion } from './git-files';
import { LogFile } from './log-file';

function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals its entries itself.
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Takes back what a failed write left after `size`, unless another process has written since. */
function takeBack(descriptor: number, file: string, size: number, written: Buffer): void {
  const left = Buffer.alloc(fstatSync(descriptor).size - size);
  readSync(descriptor, left, 0, left.length, size);
  // By name, since Windows cannot shorten a file that is open for appending.
  if (left.equals(written.subarray(0, left.length))) truncateSync(file, size);
}

/** Appends whole lines in one write, which the system keeps apart from other processes' writes, and flushes them. */
function appendLines(file: string, lines: string): void {
  const folder = path.dirname(file);
  const madeFolder = mkdirSync(folder, { recursive: true });
  const descriptor = openSync(file, 'a+');
  try {
    const { size } = fstatSync(descriptor);
    const last = Buffer.from('\n');
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
    const bytes = Buffer.from(last.toString() === '\n' ? lines : `\n${lines}`);
    try {
      writeFileSync(descriptor, bytes);
      fdatasyncSync(descriptor);
    } catch (error) {
      takeBack(descriptor, file, size, bytes);
      throw error;
    }
    if (size === 0) syncFolder(folder);
    if (madeFolder) syncFolder(path.dirname(madeFolder));
  } finally {
    closeSync(descriptor);
  }
}

const WRITE_ATTEMPTS = 3;
const READ_ONLY = /^(EACCES|EPERM|EROFS)$/;

const newId = (): string => randomBytes(9).toString('base64url');

const timeOf = (entry: LogEntry): number => Date.parse(entry.at);

const fileNameOf = (reviewer: string): string =>
  `${
    reviewer
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'reviewer'
  }.jsonl`;

/** The fields that hold what a person typed, or what came from their data. */
const WORDED = new Set([
  'id',
  'ids',
  'note',
  'symptoms',
  'symptom',
  'from',
  'to',
  'reason',
  'cause',
  'description',
  'scope',
]);

/** Logs are committed. A verdict whose id is blanked still finds its execution, by the hashes. */
function withoutCredentials(change: Change): Change {
  const blanked = (value: string | string[]): unknown =>
    typeof value === 'string' ? blankCredentials(value) : value.map(blankCredentials);
  return JSON.parse(
    JSON.stringify(change, (name, value) => (WORDED.has(name) && value ? blanked(value) : value)),
  ) as Change;
}

/** A folder with one append-only log for each reviewer. */
export class FolderLog implements ReviewLog {
  entries: LogEntry[] = [];
  private readonly files = new Map<string, { log: LogFile; merged: number }>();
  private isPrepared = false;
  private readonly known = new Set<string>();
  /** By action, the entries of those that are not yet whole. A write that was cut short stays here. */
  private readonly partial = new Map<string, LogEntry[]>();

  constructor(
    readonly folder: string,
    readonly reviewer: string,
  ) {
    this.refresh();
  }

  get warnings(): string[] {
    return [...this.files.values()].flatMap(({ log }) => log.warnings);
  }

  /** Takes in what other processes and reviewers have written. */
  refresh(): void {
    const names = this.logNames();
    const follow = (name: string): boolean =>
      getOrAdd(this.files, name, () => ({ log: new LogFile(path.join(this.folder, name)), merged: 0 })).log.follow();
    if (!names.every(follow) || this.files.size > names.length) {
      this.files.clear();
      this.known.clear();
      this.partial.clear();
      this.entries = [];
      names.forEach(follow);
    }

    const fresh: LogEntry[] = [];
    for (const file of this.files.values()) {
      for (; file.merged < file.log.entries.length; file.merged++) {
        const entry = file.log.entries[file.merged];
        if (!this.known.has(entry.entry)) for (const whole of this.completedBy(entry)) fresh.push(whole);
        this.known.add(entry.entry);
      }
    }
    const byTime = (a: LogEntry, b: LogEntry): number => timeOf(a) - timeOf(b);
    fresh.sort(byTime);
    const last = this.entries.at(-1);
    if (last && fresh.length > 0 && byTime(fresh[0], last) < 0) this.entries = [...this.entries, ...fresh].sort(byTime);
    else for (const entry of fresh) this.entries.push(entry);
  }

  append(changes: readonly Change[]): void {
    if (changes.length === 0) return;
    this.refresh();
    const last = this.entries.at(-1);
    // Later than every entry seen, even if a clock was wrong: the order of entries decides which verdict stands.
    const at = new Date(Math.max(Date.now(), last ? timeOf(last) + 1 : 0)).toISOString();
    const action = changes.length > 1 ? newId() : undefined;
    const { reviewer } = this;
    const entries = changes.map((change) => ({
      version: LOG_VERSION,
      entry: newId(),
      action,
      of: action && changes.length,
      at,
      reviewer,
      ...withoutCredentials(change),
    }));
    const file = path.join(this.folder, fileNameOf(reviewer));
    // A process that dies in mid-write could glue its torn line to ours, so what was written is read back.
    for (let attempt = 0; attempt < WRITE_ATTEMPTS; attempt++) {
      try {
        appendLines(file, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
      } catch (error) {
        const refusal = fileError(error, 'save to the review log', { file });
        if (!READ_ONLY.test(errorCode(error) ?? '')) throw refusal;
        throw new InputError(`${messageOf(refusal)}. Put the log elsewhere (--reviews)`);
      }
      this.refresh();
      if (entries.every(({ entry }) => this.known.has(entry))) return this.prepareForGit();
    }
    throw new InputError('what was written to the review log could not be read back', { file });
  }

  private completedBy(entry: LogEntry): LogEntry[] {
    if (entry.of === undefined) return [entry];
    const entries = getOrAdd(this.partial, actionOf(entry), () => []);
    if (entries.push(entry) < entry.of) return [];
    this.partial.delete(actionOf(entry));
    return entries;
  }

  private prepareForGit(): void {
    if (!this.isPrepared) mergeLogsByUnion(this.folder);
    this.isPrepared = true;
  }

  private logNames(): string[] {
    try {
      return readdirSync(this.folder)
        .filter((name) => /^[^.].*\.jsonl$/.test(name))
        .sort();
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return [];
      throw fileError(error, 'open the reviews folder', { file: this.folder });
    }
  }
}

// Run from the home folder: a corpus may come from anywhere, and Windows looks for a program in the current one.
const gitName = (corpus: string): Promise<string> =>
  new Promise((resolve) => {
    execFile('git', ['-C', path.resolve(corpus), 'config', 'user.name'], { cwd: homedir() }, (_, name) =>
      resolve(name),
    );
  });

/** The name in CARIAL_REVIEWER, else the one that git commits under, else the login name. */
export const defaultReviewer = async (corpus: string): Promise<string> =>
  process.env.CARIAL_REVIEWER?.trim() || (await gitName(corpus)).trim() || userInfo().username;
