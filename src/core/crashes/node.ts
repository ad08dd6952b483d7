import { exceptionMessage, openingOf } from './messages';
import { skipWhile, TOP_LEVEL, type Fault, type Frame, type Trace, type TraceReader } from './trace';

/** Java's frames have no space before the bracket, and those of .NET end in one or in `:line N`. */
const FRAME = /^\s+at (?:async )?(?:(.+?) \((.+)\)|([^()]+:\d+:\d+))(?: \{|,)?$/;
const HEADER = /^(?:.*?[\s[])??((?:[A-Z][\w$]*)?(?:Error|Exception))(?: \[(\w+)\])?(?:: (.*)|\]?(?: \{)?)$/;
/** A class whose name does not say that it is an error. */
const ANY_HEADER = /^(?:Uncaught |\s*\[?cause\]?: )?\[?([A-Z][\w$]*)(?: \[(\w+)\])?(?:: (.*)|\]?(?: \{)?)$/;
const RUNTIME_FILE = /^(?:node:|internal\/|<anonymous>|native$|index \d)|(?:^|[\\/])call\.worker\.cjs$/;
const FOOTER = /^Node\.js v\d/;
const CARETS = /^\s*\^+$/;

const isFrame = (line: string): boolean => FRAME.test(line) || /^\s*\.\.\.(?: \d+ lines matching|$)/.test(line);

function frameAt(place: string, called = ''): Frame {
  // Code that was made from text has the place of its `eval` call.
  const [, file = place, position = ''] = /^(?:eval at .*\()?(.+?):(\d+(?::\d+)?)(?:\)+, .*)?$/.exec(place) ?? [];
  // The receiver's type and the name that it was called by may follow the data.
  const name = called.replace(/ \[as .*/, '').replace(/^(?!new ).*\./, '');
  return {
    name: called === 'Object.<anonymous>' ? TOP_LEVEL : name.replace('<anonymous>', ''),
    file: file.replace(/^.*node_modules[\\/]/, ''),
    position,
    origin: RUNTIME_FILE.test(file) ? 'runtime' : /node_modules[\\/]/.test(file) ? 'library' : 'own',
  };
}

/** Node starts an uncaught error with the place, the text of that line, and carets under it. */
function excerptBefore(lines: readonly string[], footer: number): { frame: Frame; end: number } | undefined {
  const at = lines.findLastIndex((line, i) => i < footer && CARETS.test(line) && /^\S.*:\d+$/.test(lines[i - 2] ?? ''));
  if (at < 0) return undefined;
  return { frame: { ...frameAt(lines[at - 2]), source: lines[at - 1] }, end: at + 1 };
}

const isMinified = ({ source = '' }: Frame): boolean => source.length > 500;

function faultOf(header: RegExpExecArray, frames: Frame[], thrownAt?: Frame): Fault {
  const [, name, code, said = ''] = header;
  const [, reason] = (name === 'UnhandledPromiseRejection' && /with the reason "(.*?)(?:"\.)?$/.exec(said)) || [];
  if (reason !== undefined) return { kind: 'rejected value', message: openingOf(reason, true), frames };
  const [line, column = 1] = frames[0]?.position.split(':') ?? [];
  if (thrownAt && thrownAt.file === frames[0]?.file && thrownAt.position === line && !isMinified(thrownAt)) {
    const rest = thrownAt.source!.slice(+column - 1);
    // On a line of several statements, a `throw` elsewhere is not this error's.
    frames[0].source = /^(?:new |\w*Error\()/.test(rest) ? rest : thrownAt.source!.replace(/\b(?:throw|new)\b/g, '');
  }
  const systemCode = /^(E[A-Z]+): /.exec(said)?.[1];
  const label = systemCode ?? (code === 'Error' ? undefined : code);
  const message = exceptionMessage(said.replace(/^E[A-Z]+: |\](?: \{)?$/g, ''), frames);
  return { kind: label ? `${name} [${label}]` : name, message, frames };
}

const headerOf = (line: string): RegExpExecArray | null => ANY_HEADER.exec(line) ?? HEADER.exec(line);

/** Each run of frames with the error that it belongs to. One that is indented further is a cause of the one before. */
function stacksIn(lines: readonly string[], from: number, to: number, thrownAt?: Frame): Trace[] {
  const traces: Trace[] = [];
  for (let start = from; start < to;) {
    const first = skipWhile(lines, start, (line) => !FRAME.test(line));
    if (first >= to) break;
    const end = skipWhile(lines, first, isFrame);
    // A message may have several lines, and the later ones may look like a header too.
    const before = lines.slice(start, first);
    const named = before.findLast((line) => HEADER.test(line)) ?? before.findLast((line) => ANY_HEADER.test(line));
    start = end;
    if (named === undefined) continue;
    const frames = lines.slice(first, end).flatMap((line) => {
      const [, called, place, bare] = FRAME.exec(line) ?? [];
      return (place ?? bare) ? frameAt(place ?? bare, called) : [];
    });
    const fault = faultOf(headerOf(named)!, frames, thrownAt);
    const after = skipWhile(lines, end, (line) => /^(?:\s|\}$)/.test(line));
    const outer = /^\s/.test(named) ? traces.at(-1) : undefined;
    if (outer) (outer.fault.causes ??= []).push(fault);
    else traces.push({ fault, end: after, isFinal: false });
  }
  return traces;
}

export const node: TraceReader = (lines) => {
  const footer = lines.findLastIndex((line) => FOOTER.test(line));
  const excerpt = excerptBefore(lines, footer);
  if (!excerpt) return stacksIn(lines, 0, lines.length);
  const { frame, end } = excerpt;
  const [uncaught] = stacksIn(lines, end, footer, frame);
  // A syntax error's stack, like a thrown string, has nothing of the place that the excerpt shows.
  const text = lines[skipWhile(lines, end, (line) => line === '')];
  const header = HEADER.exec(text);
  const thrown = { ...frame, source: frame.source!.slice(lines[end - 1].indexOf('^')) };
  const fault = uncaught?.fault ?? {
    kind: header?.[1] ?? 'thrown value',
    message: exceptionMessage(header?.[3] ?? text, [thrown]),
    frames: [],
  };
  if (frame.origin !== 'runtime' && fault.frames.every(({ origin }) => origin === 'runtime')) fault.frames = [thrown];
  return [{ fault, end: footer + 1, isFinal: true }];
};
