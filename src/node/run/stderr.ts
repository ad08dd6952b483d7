import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { blankCredentials } from '../credentials/scan';

const KEPT_WHOLE = 8192;
const HEAD = 4096;
/** Room for the longest traces, such as Java's 1,024 frames with their causes. */
const TAIL_READ = 512 * 1024;
const TAIL_KEPT = 16 * 1024;
/** Of a long line, this many characters stay at each end. */
const LINE_KEPT = 1000;
/** Of a long run of indented lines, this many stay at each end: the innermost frames come first, or in Python last. */
const FRAMES_KEPT = 24;
const CUT = '\n...\n';

const LONG_LINE = new RegExp(`^(.{${LINE_KEPT}}).+(.{${LINE_KEPT}})$`, 'gm');

function withShortStacks(text: string): string {
  return text.replace(LONG_LINE, '$1 ... $2').replace(/(?:^[ \t].*\r?\n)+/gm, (run) => {
    const lines = run.split(/(?<=\n)/);
    if (lines.length <= 2 * FRAMES_KEPT + 1) return run;
    return [...lines.slice(0, FRAMES_KEPT), '...\n', ...lines.slice(-FRAMES_KEPT)].join('');
  });
}

/**
 * Keeps what tells why a program crashed, from a stream of any length. The error may come first, last, or between a
 * long log and a long trace, so long lines and stacks are shortened before anything else is left out.
 */
export class StderrKeeper {
  private head = Buffer.alloc(0);
  private readonly tail: Buffer[] = [];
  private tailBytes = 0;
  private hasGap = false;

  add(chunk: Buffer): void {
    const room = HEAD - this.head.length;
    if (room > 0) this.head = Buffer.concat([this.head, chunk.subarray(0, room)]);
    if (chunk.length <= room) return;
    this.tail.push(chunk.subarray(room));
    this.tailBytes += chunk.length - room;
    while (this.tailBytes - this.tail[0].length >= TAIL_READ) {
      this.tailBytes -= this.tail.shift()!.length;
      this.hasGap = true;
    }
  }

  text(): string {
    // Before anything is cut, since half of a credential would not be recognised.
    const all = blankCredentials(
      Buffer.concat([this.head, Buffer.from(this.hasGap ? CUT : ''), ...this.tail]).toString(),
    );
    if (all.length <= KEPT_WHOLE) return all;
    const short = withShortStacks(all);
    return short.length <= HEAD + TAIL_KEPT ? short : short.slice(0, HEAD) + CUT + short.slice(-TAIL_KEPT);
  }
}

/**
 * A file for a process's standard error. Through a pipe, a Node program that dies drops whatever we had not yet read,
 * so on a busy machine a long log would cost a crash its cause.
 */
export class StderrFile {
  /** For the process to write to. */
  readonly descriptor: number;

  constructor() {
    const file = path.join(tmpdir(), `carial-stderr-${randomUUID()}`);
    this.descriptor = openSync(file, 'ax+', 0o600);
    // With no name, it goes when it is closed, even if we are killed.
    rmSync(file);
  }

  get bytes(): number {
    return fstatSync(this.descriptor).size;
  }

  text(): string {
    const [keeper, size] = [new StderrKeeper(), this.bytes];
    const parts = size > 3 * TAIL_READ ? [0, size - 2 * TAIL_READ, size - TAIL_READ] : [0, TAIL_READ, 2 * TAIL_READ];
    for (const start of parts.filter((at) => at < size)) {
      const part = Buffer.allocUnsafe(Math.min(TAIL_READ, size - start));
      keeper.add(part.subarray(0, readSync(this.descriptor, part, 0, part.length, start)));
    }
    return keeper.text();
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
