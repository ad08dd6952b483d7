import { constants } from 'node:os';
import { styleText } from 'node:util';
import { jsonText, revealInvisible } from '../../core/base/format';
import type { Progress, Task } from '../../core/base/task';

export const EXIT = { failedGate: 1, badInput: 2 };

const PROGRESS_EVERY_MS = { terminal: 100, log: 10_000 };
const CLEAR_LINE = '\r\x1b[K';

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}

/** A result for people. Whatever it quotes, the terminal gets no escape to obey. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${revealInvisible(text)}\n`);
}

/** A result for programs. */
export function printJson(value: unknown, indent = 2): void {
  clearProgress();
  process.stdout.write(`${jsonText(value, indent)}\n`);
}

/** A message, on standard error. */
export function say(text: string): void {
  clearProgress();
  process.stderr.write(`${revealInvisible(text)}\n`);
}

/** Shows progress on one line of a terminal, or now and then in a log. */
export function terminalTask(signal?: AbortSignal): Task {
  const { isTTY, columns } = process.stderr;
  let shownAt = performance.now();
  function progress({ message }: Progress): void {
    if (performance.now() - shownAt < PROGRESS_EVERY_MS[isTTY ? 'terminal' : 'log']) return;
    shownAt = performance.now();
    if (!isTTY) return say(message);
    process.stderr.write(CLEAR_LINE + revealInvisible(message).slice(0, columns - 1));
    progressShown = true;
  }
  return { signal, progress };
}

/** Rows as lines, with each column as wide as its widest cell. */
export function alignColumns(rows: readonly (readonly string[])[], alignRight: (column: number) => boolean): string {
  const shown = rows.map((row) => row.map((cell) => revealInvisible(cell).replace(/\s/g, ' ')));
  const widths = shown[0].map((_, column) => shown.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    alignRight(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return shown.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** The only escapes that reach the terminal are the style's own. */
export const styled = (style: 'bold' | 'dim' | 'inverse' | 'red' | 'green', text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, revealInvisible(text)) : revealInvisible(text);

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Commands run in process groups of their own, which Ctrl+C does not reach. They are ended before we exit. */
export async function interruptible<T>(
  work: (signal: AbortSignal) => Promise<T>,
  message = 'Interrupted.',
): Promise<T> {
  const stop = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, () => stop.abort(name));
  try {
    return await work(stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    say(message);
    process.exit(128 + constants.signals[stop.signal.reason as (typeof STOP_SIGNALS)[number]]);
  }
}
