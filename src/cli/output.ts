import { jsonText, revealInvisible } from '../core/format';
import type { Progress, Task } from '../core/task';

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
