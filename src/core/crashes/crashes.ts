import { groupBy, maxBy } from '../base/collections';
import type { Crash } from '../corpus/corpus';
import type { ExecutionRecord } from '../corpus/record';
import { patternsOf, sharedPatterns } from './bare-values';
import { describeFault, type Description } from './describe';
import { go } from './go';
import { java } from './java';
import { firstSourcePlace, isComplaint, lastWords } from './last-words';
import { native } from './native';
import { node } from './node';
import { python } from './python';
import { rust } from './rust';
import type { Trace, TraceReader } from './trace';

const TRACE_READERS: readonly TraceReader[] = [node, python, java, go, rust, native];

/** The last trace with which a runtime ended the program, or else the last that was logged. */
export function endingTrace(lines: readonly string[]): Trace | undefined {
  const traces = TRACE_READERS.flatMap((read) => read(lines));
  const final = traces.filter(({ isFinal }) => isFinal);
  return maxBy(final.length > 0 ? final : traces, ({ end }) => end);
}

export { generalise } from './messages';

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
  const wasCutOff = signal !== undefined && !/abo?rt|^-?6$/i.test(signal);
  if (!trace) {
    const place = firstSourcePlace(lines);
    return { text: lastWords(lines, wasCutOff).join('; '), positions: place ? [place] : [], isLastWords: true };
  }
  const description = describeFault(trace.fault);
  if (trace.isFinal && !trace.mayBeLogged) return description;
  const words = lastWords(lines.slice(trace.end), wasCutOff);
  const text = words.join('; ');
  if (wasCutOff || words.some(isComplaint))
    return { text, positions: [], isLastWords: true, logged: description.text + linesText(description) };
  // Words that name no trouble may be a farewell after the error that did end the program.
  return text && !trace.isFinal ? { ...description, text: `${text}; after ${description.text}` } : description;
}

/**
 * Why an execution counts as a crash, or undefined if it does not: how it ended, the error, and the function. It has
 * no line number. A group's cause may blank a word of this, or say more: see `groupCrashes`.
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
const AFTER = ', after ';

/** A cause without the words that `describeStderr` gave it. */
const leadOf = (cause: string, { text }: Description): string => cause.slice(0, cause.length - text.length);

/** Whether a run ended as the crashes of the group with this cause did. With no cause, whether it ended normally. */
export function endsAs(cause: string | undefined, ending: Ending, normalExitCodes?: readonly number[]): boolean {
  const own = crashCause(ending, normalExitCodes);
  if (own === undefined || cause === undefined || own === TIME_OUT) return own === cause;
  const place = describeStderr(ending);
  const patterns = place.isLastWords ? patternsOf(place.text).map((pattern) => leadOf(own, place) + pattern) : [];
  return [own, ...patterns].some((start) => {
    if (!cause.startsWith(start)) return false;
    const rest = cause.slice(start.length);
    if (rest.startsWith(AFTER)) return rest === AFTER + place.logged;
    return ['', linesText(place)].includes(rest.split(CALLED_FROM)[0]);
  });
}

interface Placed<T> {
  crash: T;
  cause: string;
  place: Description;
}

/** Gives one cause to last words that differ only in a value. */
function blankBareValues<T>(placed: readonly Placed<T>[]): void {
  const wordy = placed.filter(({ cause, place }) => place.isLastWords && place.text && cause.endsWith(place.text));
  for (const [lead, members] of groupBy(wordy, ({ cause, place }) => leadOf(cause, place))) {
    const patterns = sharedPatterns(members.map(({ place }) => place.text));
    for (const member of members) member.cause = lead + (patterns.get(member.place.text) ?? member.place.text);
  }
}

/** What tells crashes with one cause apart, and the crashes that have it. */
function* partsOf<T>(alike: Placed<T>[]): Generator<[string, Placed<T>[]]> {
  // If the same words also come with no error before them, such an error is not their reason.
  if (alike.every(({ place }) => place.logged)) {
    const byLogged = groupBy(alike, ({ place }) => AFTER + place.logged);
    for (const [logged, members] of byLogged) yield [byLogged.size > 1 ? logged : '', members];
    return;
  }
  const byLines = groupBy(alike, ({ place }) => linesText(place));
  for (const [lines, members] of byLines) {
    // A trace that is too short to show its caller goes with the usual one.
    const callers = groupBy(members.flatMap(({ place }) => place.caller ?? []).sort(), (caller) => caller);
    const usual = maxBy(callers, ([, { length }]) => length)?.[0];
    for (const [caller, group] of groupBy(members, ({ place }) => place.caller ?? usual))
      yield [(byLines.size > 1 ? lines : '') + (callers.size > 1 ? CALLED_FROM + caller : ''), group];
  }
}

/**
 * Groups by `crashCause`, and within that by line, by calling function and by logged error. A group's cause names these
 * only where another group differs in nothing else. The largest group comes first, and in each the smallest input.
 */
export function groupCrashes<T extends Pick<Crash, 'id' | 'stderr'> & { cause: string; input?: { bytes: number } }>(
  crashes: readonly T[],
): { cause: string; crashes: T[] }[] {
  const placed = crashes.map((crash) => {
    const { id, stderr, cause } = crash;
    const signal = /^signal ([^:]*)/.exec(cause)?.[1];
    return { crash, cause, place: describeStderr(cause === TIME_OUT ? {} : { id, stderr, signal }) };
  });
  blankBareValues(placed);
  return [...groupBy(placed, ({ cause }) => cause)]
    .flatMap(([cause, alike]) =>
      [...partsOf(alike)].map(([detail, group]) => ({
        cause: cause + detail,
        crashes: group.map(({ crash }) => crash).sort((a, b) => (a.input?.bytes ?? 0) - (b.input?.bytes ?? 0)),
      })),
    )
    .sort((a, b) => b.crashes.length - a.crashes.length);
}
