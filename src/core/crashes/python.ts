import { isMarkedAsError } from './last-words';
import { exceptionMessage } from './messages';
import { indicesOf, skipWhile, TOP_LEVEL, type Fault, type Frame, type Trace, type TraceReader } from './trace';

const START = /^(?:Exception Group )?Traceback \(most recent call last\):$/;
const FRAME = /^ {2}File "(.+)", line (\d+)(?:, in (.+))?$/;
const PACKAGES = /^.*[\\/](?:site|dist)-packages[\\/]/;
const STANDARD_LIBRARY = /^<frozen |[\\/]lib(?:64)?[\\/](?:python|pypy)[\d.]+t?[\\/]|[\\/]Lib[\\/]/;
const LINK = /^(?:(During handling of the above)|The above exception was the direct cause)/;

function frameOf([, file, line, name = '']: RegExpExecArray, [text = '', marks = '']: readonly string[]): Frame {
  const source = /^ {4}/.test(text) ? text : undefined;
  // Since 3.11, marks underline the part of a line that failed, but a deep recursion shows those of its first call.
  const isMarked = /^ +[~^]+$/.test(marks) && !text.includes(`${name}(`);
  const part = source && isMarked ? source.slice(marks.search(/\S/), marks.length) : undefined;
  const isPackage = PACKAGES.test(file);
  return {
    name: name === '<module>' ? TOP_LEVEL : name.replace(/^<.*>$/, ''),
    file: file.replace(PACKAGES, ''),
    position: part ? `${line} (${part})` : line,
    origin: isPackage ? 'library' : STANDARD_LIBRARY.test(file) ? 'runtime' : 'own',
    source: part ?? source,
  };
}

/** Whether the lines after an error's first may be more of its message. */
function mayGoOn(said: string, raisedAt?: Frame): boolean {
  const { source = '', origin } = raisedAt ?? {};
  const endsLiteral = [...`"'`].some((quote) => source.endsWith(`${said.slice(-5)}${quote})`));
  return said.endsWith(':') || (/\b(?:raise|assert)\b/.test(source) && origin !== 'runtime' && !endsLiteral);
}

function tracebackAt(lines: readonly string[], start: number): Trace | undefined {
  // Three dots stand where standard error was cut. A frame's line of marks may be blank.
  const last = skipWhile(lines, start + 1, (line) => /^(?: |\.\.\.$|$)/.test(line));
  const [, kind, said = ''] = /^(?:[\w.<>]*\.)?(\w+)(?:: ?(.*))?$/.exec(lines[last] ?? '') ?? [];
  if (!kind) return undefined;
  const frames: Frame[] = [];
  for (let at = last - 1; at > start; at--) {
    const match = FRAME.exec(lines[at]);
    if (match) frames.push(frameOf(match, lines.slice(at + 1, at + 3)));
  }
  // The whole message of a KeyError is the key.
  const message = exceptionMessage(said, frames).replace(kind === 'KeyError' ? /^[^'].*/ : /^$/, '');
  // A logged traceback starts at the function that caught it. One line more may be the program's own last word.
  const isFromTop = frames.findLast(({ origin }) => origin !== 'runtime')?.name === TOP_LEVEL;
  const isWhole = !mayGoOn(said, frames[0]);
  const hasLastWord = lines.length === last + 2 && isWhole;
  const hasSignsOfLog = isMarkedAsError(lines[start - 1] ?? '') || isMarkedAsError(lines.at(-1)!);
  const mayBeLogged =
    kind !== 'KeyboardInterrupt' && (isWhole || lines.length === last + 1 || (hasSignsOfLog && !said.endsWith(':')));
  return { fault: { kind, message, frames }, end: last + 1, isFinal: isFromTop && !hasLastWord, mayBeLogged };
}

export const python: TraceReader = (written) => {
  // An exception group draws a margin beside its members.
  const lines = written.map((line) => line.replace(/^ +[|+](?: |$)/, ''));
  const traces: Trace[] = [];
  for (const start of indicesOf(lines, START)) {
    const trace = tracebackAt(lines, start);
    if (!trace || /^Exception ignored/.test(lines[start - 1] ?? '')) continue;
    const link = LINK.exec(lines[start - 2] ?? '');
    const isMember = /^ +\+-.* \d+ -+$/.test(written[start - 1] ?? '');
    const earlier = link || isMember ? traces.pop() : undefined;
    if (earlier && isMember) {
      (earlier.fault.causes ??= []).push(trace.fault);
      traces.push({ ...earlier, end: trace.end });
      continue;
    }
    if (earlier) {
      const cause: Fault = { ...earlier.fault, wasHandled: link?.[1] !== undefined };
      trace.fault.causes = [cause, ...(cause.causes ?? [])];
    }
    traces.push(trace);
  }
  return traces;
};
