import { groupBy, maxBy } from '../collections';
import type { Crash } from './corpus';
import type { ExecutionRecord } from './record';
import { endingTrace } from './traces';
import { describeFault, type Description } from './traces/describe';
import { firstSourcePlace, lastWords } from './traces/last-words';

export { generalise } from './traces/messages';

type Ending = Pick<ExecutionRecord, 'exitCode' | 'signal' | 'timedOut' | 'stderr'> & { id?: string };

const TIME_OUT = 'time-out';
const MAX_LINE = 1000;

/** A captured execution's id is its input's path, which reads as none if it holds a space or has no folder. */
const withInputAsPath = (line: string, id: string): string =>
  line.replaceAll(id, (_, at: number) =>
    id.includes(' ') || (!/^\s/.test(line) && !/[\w/\\.-]/.test(line[at - 1] ?? '')) ? './input' : id,
  );

function describeStderr({ id, signal, stderr = '' }: Ending): Description {
  const lines = stderr
    // eslint-disable-next-line no-control-regex -- terminal colours
    .replace(/\x1b\[[\d;]*m/g, '')
    .trimEnd()
    .split('\n')
    // A progress display draws over its line.
    .map((line) => line.trimEnd().split('\r').at(-1)!.slice(0, MAX_LINE))
    .map((line) => (id?.includes('.') ? withInputAsPath(line, id) : line));
  const trace = endingTrace(lines);
  // A program that aborts has said why. Any other signal cuts it off, whatever it was saying.
  const wasCutOff = signal !== undefined && signal !== 'SIGABRT';
  if (!trace) {
    const place = firstSourcePlace(lines);
    return { text: lastWords(lines, wasCutOff).join('; '), positions: place ? [place] : [] };
  }
  const description = describeFault(trace.fault);
  const [after] = trace.isFinal ? [] : lastWords(lines.slice(trace.end), wasCutOff).slice(-1);
  return after ? { ...description, text: `${description.text}; then ${after}` } : description;
}

/**
 * Why an execution counts as a crash, or undefined if it does not: how it ended, the error, and the function. It has
 * no line number. A group's cause starts with this, and says more if it must: see `groupCrashes`.
 */
export function crashCause(ending: Ending, normalExitCodes: readonly number[] = [0]): string | undefined {
  const { exitCode, signal, timedOut } = ending;
  if (timedOut) return TIME_OUT;
  if (!signal && (exitCode === undefined || normalExitCodes.includes(exitCode))) return undefined;
  const how = signal ? `signal ${signal}` : `exit code ${exitCode}`;
  const { text } = describeStderr(ending);
  return text ? `${how}: ${text}` : how;
}

function linesText({ positions }: Description): string {
  if (positions.length === 0) return '';
  // A program without debug information has offsets in place of lines.
  const unit = positions[0].startsWith('0x') ? 'offset' : 'line';
  return `, at ${unit}${positions.length > 1 ? 's' : ''} ${positions.join(' and ')}`;
}

const CALLED_FROM = ', called from ';

/** Whether a run ended as the crashes of the group with this cause did. With no cause, whether it ended normally. */
export function endsAs(cause: string | undefined, ending: Ending, normalExitCodes?: readonly number[]): boolean {
  const own = crashCause(ending, normalExitCodes);
  if (own === undefined || !cause?.startsWith(own)) return own === cause;
  const [lines] = cause.slice(own.length).split(CALLED_FROM);
  return lines === '' || lines === linesText(describeStderr(ending));
}

/**
 * Groups by `crashCause`, and within that by line and by calling function. A group's cause names its line or caller
 * only where another group differs in nothing else. The largest group comes first, and in each the smallest input.
 */
export function groupCrashes<T extends Pick<Crash, 'id' | 'stderr'> & { cause: string; input?: { bytes: number } }>(
  crashes: readonly T[],
): { cause: string; crashes: T[] }[] {
  const groups: { cause: string; crashes: T[] }[] = [];
  for (const [cause, alike] of groupBy(crashes, ({ cause }) => cause)) {
    const placed = alike.map((crash) => ({ crash, place: describeStderr(cause === TIME_OUT ? {} : crash) }));
    const byLines = groupBy(placed, ({ place }) => linesText(place));
    for (const [lines, members] of byLines) {
      // A trace that is too short to show its caller goes with the usual one.
      const callers = groupBy(members.flatMap(({ place }) => place.caller ?? []).sort(), (caller) => caller);
      const usual = maxBy(callers, ([, { length }]) => length)?.[0];
      for (const [caller, group] of groupBy(members, ({ place }) => place.caller ?? usual)) {
        groups.push({
          cause: cause + (byLines.size > 1 ? lines : '') + (callers.size > 1 ? CALLED_FROM + caller : ''),
          crashes: group.map(({ crash }) => crash).sort((a, b) => (a.input?.bytes ?? 0) - (b.input?.bytes ?? 0)),
        });
      }
    }
  }
  return groups.sort((a, b) => b.crashes.length - a.crashes.length);
}
