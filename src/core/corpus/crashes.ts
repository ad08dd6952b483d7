import { groupBy } from '../collections';
import type { Crash, CrashGroup } from './corpus';
import type { ExecutionRecord } from './record';

type Ending = Pick<ExecutionRecord, 'exitCode' | 'signal' | 'timedOut' | 'stderr'>;

const MAX_LINE = 400;
const NAMED_ERROR = /^(?:Uncaught |Exception in thread ".*?" )?[\w.$:]*(?:Error|Exception)\b(?: \[\w+\])?(?::|$)/;
const TROUBLE = /error|exception|panic|fatal|assert|fault|abort|fail/i;
const STACK_FRAME = /^(?:at |File "|from |#\d|Node\.js v|note: )/;

/** Blanks whatever differs between two runs that went wrong in the same way. */
export function generalise(message: string): string {
  return message
    .slice(0, MAX_LINE)
    .replace(/(["'`])[^"'`]*(?:[\\/]|\.[a-z]{1,5}(?=\1))[^"'`]*\1/gi, '<path>')
    .replace(/(?:\b[A-Za-z]:|\bfile:)?[^\s"'`(),:<>]*(?<!<)[\\/][^\s"'`(),:<>]+/g, '<path>')
    .replace(/\b(?:0x[\da-f]+|(?=[a-f]*\d)[\da-f]{8,})\b/gi, '<address>')
    .replace(/(?:(?<!\w)-)?\d+(?:\.\d+)?/g, '<n>')
    .replace(/\s+/g, ' ')
    .trim();
}

function tellingLine(stderr: string): string | undefined {
  const lines = stderr
    // eslint-disable-next-line no-control-regex -- terminal colours
    .replace(/\x1b\[[\d;]*m/g, '')
    .split('\n')
    .map((line) => line.slice(0, MAX_LINE).trim())
    .filter((line) => line && !STACK_FRAME.test(line));
  const panic = lines.findIndex((line) => /panicked at .*:$/.test(line));
  // Rust puts the message on the line after the place.
  if (panic >= 0) return `panic: ${lines[panic + 1] ?? ''}`;
  return lines.findLast((line) => NAMED_ERROR.test(line)) ?? lines.find((line) => TROUBLE.test(line)) ?? lines.at(-1);
}

/** Why an execution counts as a crash, or undefined if it does not. */
export function crashCause(
  ending: Ending & { id?: string },
  normalExitCodes: readonly number[] = [0],
): string | undefined {
  const { id, exitCode, signal, timedOut, stderr } = ending;
  if (timedOut) return 'time-out';
  if (!signal && (exitCode === undefined || normalExitCodes.includes(exitCode))) return undefined;
  const how = signal ? `signal ${signal}` : `exit code ${exitCode}`;
  const line = stderr && tellingLine(stderr);
  if (!line) return how;
  // A captured execution's id is its input's path, which may hold spaces or no folder at all.
  return `${how}: ${generalise(id?.includes('.') ? line.replaceAll(id, './input') : line)}`;
}

export function groupCrashes(crashes: readonly (Crash & { cause: string })[]): CrashGroup[] {
  return [...groupBy(crashes, (crash) => crash.cause)]
    .map(([cause, members]) => ({
      cause,
      crashes: members.sort((a, b) => (a.input?.bytes ?? 0) - (b.input?.bytes ?? 0)),
    }))
    .sort((a, b) => b.crashes.length - a.crashes.length);
}
