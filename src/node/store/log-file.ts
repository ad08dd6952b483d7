import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { describePlace, InputError, isJsonTooDeep, validate } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import { describeLimit, LIMITS, MAX_TORN_LINES, TOO_DEEP } from '../../core/base/limits';
import { LOG_VERSION, logEntrySchema, type LogEntry } from '../../core/review/log/entries';
import { fileError } from '../files/files';

const NEWLINE = 10;

/** Follows one reviewer's log as it grows. */
export class LogFile {
  readonly entries: LogEntry[] = [];
  /** The lines that are not JSON: what a crash or a merge leaves behind. */
  private readonly tornLines = new Set<number>();
  /** Up to the last complete line. */
  private offset = 0;
  private line = 1;
  private lastLine: Buffer = Buffer.alloc(0);
  private stamp = '';

  constructor(readonly file: string) {}

  get warnings(): string[] {
    return [...this.tornLines].map(
      (line) =>
        `${describePlace({ file: this.file, line })}: a torn or incomplete line was passed over; all other entries were read. Delete the line to end this warning`,
    );
  }

  /** Reads what was appended. Returns false if the file was rewritten, as a checkout does, and must be read afresh. */
  follow(): boolean {
    try {
      const { size, mtimeMs, ino } = statSync(this.file);
      if (size > LIMITS.log.bytes)
        throw new InputError(`is larger than ${describeLimit(LIMITS.log)}`, { file: this.file });
      const stamp = `${ino} ${size} ${mtimeMs}`;
      if (stamp === this.stamp) return true;
      if (this.stamp && !this.stamp.startsWith(`${ino} `)) return false;
      const bytes = this.readFrom(this.offset - this.lastLine.length);
      if (!bytes.subarray(0, this.lastLine.length).equals(this.lastLine)) return false;
      this.readLines(bytes.subarray(this.lastLine.length));
      this.stamp = stamp;
      return true;
    } catch (error) {
      throw fileError(error, 'read the review log', { file: this.file });
    }
  }

  private readFrom(position: number): Buffer {
    const descriptor = openSync(this.file, 'r');
    try {
      const bytes = Buffer.alloc(Math.max(0, fstatSync(descriptor).size - position));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
    } finally {
      closeSync(descriptor);
    }
  }

  private readLines(bytes: Buffer): void {
    for (let start = 0; start < bytes.length;) {
      const end = bytes.indexOf(NEWLINE, start) + 1;
      this.readLine(bytes.toString('utf8', start, end || bytes.length).trim());
      // A last line with no end may still be growing: it is read again, and its entry then counts once by its id.
      if (end === 0) return;
      this.lastLine = bytes.subarray(start, end);
      this.offset += end - start;
      this.line++;
      start = end;
    }
  }

  private readLine(text: string): void {
    this.tornLines.delete(this.line);
    if (!text) return;
    const place = { file: this.file, line: this.line };
    let value;
    try {
      value = JSON.parse(text) as { version?: number } | null;
    } catch {
      if (this.tornLines.add(this.line).size <= MAX_TORN_LINES) return;
      throw new InputError(`over ${formatCount(MAX_TORN_LINES)} lines are not JSON. ${LIMITS.log.advice}`, place);
    }
    if (isJsonTooDeep(text, value)) throw new InputError(`the JSON is ${TOO_DEEP}`, place);
    if (Number(value?.version) > LOG_VERSION) {
      throw new InputError(
        `a newer CARIAL wrote this log (format ${value?.version}). Upgrade CARIAL to open it`,
        place,
      );
    }
    this.entries.push({ ...validate(logEntrySchema, value, place), place });
  }
}
