import { generalise, openingOf } from './messages';
import { indicesOf, skipWhile, type Fault, type Frame, type Trace, type TraceReader } from './trace';

/** Before Rust 1.73, the message stood in quotes before the place. */
const START = /^thread '(.*?)'(?: \(\d+\))? panicked at (?:'(.*)', )?(.+?):(\d+:\d+):?$/;
const CALL = /^ +\d+: +(?:0x[\da-f]+ - )?(.+?)(?:::h[\da-f]{16})?$/;
const PLACE = /^ +at (.+?):(\d+(?::\d+)?)$/;
const RUNTIME_NAME =
  /^[<&[]*(?:(?:std|core|alloc|__rustc)(?:\[\w+\])?::|rust_begin_unwind|_|main$|unknown>)| as (?:std|core|alloc)::(?!fmt|str|conv|iter|ops|cmp)/;
const RUNTIME_FILE = /^\/rustc\/|^library[\\/]|[\\/]rustlib[\\/]/;
const CRATES = /^.*[\\/](?:registry[\\/]src|git[\\/]checkouts)[\\/][^\\/]+[\\/]/;
/** What follows these in the standard library's messages is values. */
const STANDARD_MESSAGE =
  /^(?:called `Option::unwrap\(\)` on a `None` value|index out of bounds|attempt to [a-z ]+|assertion (?:failed: .*|`.*` failed)|(?:\w+ )?byte index|range \w+ index|slice index starts)/;
/** These only report that there was a panic before. */
const ECHO = /Any \{ \.\. \}|a scoped thread panicked|PoisonError|panic in a (?:function|destructor)/;

const placed = (file: string, position: string): Omit<Frame, 'name'> => ({
  file: file.replace(CRATES, '').replace(/^\.[\\/]/, ''),
  position,
  origin: RUNTIME_FILE.test(file) ? 'runtime' : CRATES.test(file) ? 'library' : 'own',
});

function framesOf(lines: readonly string[], panicked: Omit<Frame, 'name'>): Frame[] {
  const startUp = skipWhile(lines, 0, (line) => !line.includes('__rust_begin_short_backtrace'));
  const frames = lines.slice(0, startUp).flatMap((line, at): Frame | [] => {
    const name = CALL.exec(line)?.[1].replace(/(?:::\{\{?closure.*?\}\}?)+|\[[\da-f]+\]/g, '');
    if (name === undefined) return [];
    const place = PLACE.exec(lines[at + 1] ?? '');
    const frame: Frame = { name, ...(place ? placed(place[1], place[2]) : placed('', '')) };
    return RUNTIME_NAME.test(name) && (!place || frame.origin !== 'own' || /^_|^main$/.test(name))
      ? { ...frame, origin: 'runtime' }
      : frame;
  });
  // Without debug information only the first line has a place.
  const innermost = frames.findIndex(({ origin }) => origin !== 'runtime');
  if (innermost < 0) return [{ name: '', ...panicked }];
  if (panicked.origin === 'runtime' || frames[innermost].file) return frames;
  return frames.with(innermost, { ...frames[innermost], ...panicked });
}

function messageOf(said: string): string {
  const standard = STANDARD_MESSAGE.exec(said)?.[0];
  if (standard) return standard.replaceAll('`', '');
  const [, lead, error] = /^called `(Result::unwrap\(\))` on an `Err` value: (.*)/.exec(said) ?? [];
  if (!lead) return openingOf(said, true);
  // One `unwrap` may meet the errors of a whole program, so the error's type or text counts.
  const text = /^"(.*)"$/.exec(error)?.[1];
  const type = /^\w+(?:\([A-Z]\w*)*/.exec(error)?.[0].replaceAll('(', ' ');
  return `called ${lead} on ${(text === undefined ? (type ?? generalise(error)) : openingOf(text, true)) || 'an error'}`;
}

export const rust: TraceReader = (lines) => {
  const traces: Trace[] = [];
  const starts = indicesOf(lines, START);
  for (const [i, start] of starts.entries()) {
    const [, thread, quoted, file, position] = START.exec(lines[start])!;
    const said = quoted ?? lines[start + 1] ?? '';
    const rest = lines.slice(start, starts[i + 1]);
    const backtrace = rest.indexOf('stack backtrace:');
    const last = backtrace < 0 ? (quoted ? 1 : 2) : skipWhile(rest, backtrace + 1, (line) => line.startsWith(' '));
    const frames = framesOf(backtrace < 0 ? [] : rest.slice(backtrace, last), placed(file, position));
    const fault: Fault = { kind: 'panic', message: messageOf(said), frames };
    const earlier = ECHO.test(said) ? traces.pop() : undefined;
    traces.push({ fault: earlier?.fault ?? fault, end: start + last, isFinal: !!earlier || thread === 'main' });
  }
  return traces;
};
