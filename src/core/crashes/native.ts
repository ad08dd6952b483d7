// C and C++: the sanitizers, `assert`, and exceptions that nothing caught.
import { generalise, openingOf } from './messages';
import { indicesOf, skipWhile, type Frame, type Trace, type TraceReader } from './trace';

const REPORT =
  /^(?:==\d+== ?)?(?:ERROR|WARNING): (\w+Sanitizer): (?:attempting )?(detected memory leaks|data race|[\w-]+)/;
const UNDEFINED_BEHAVIOUR = /^(.+?):(\d+:\d+): runtime error: (.*)/;
const FRAME =
  /^ +#\d+ (?:0x[\da-f]+ +)?(?:in )?(.*?) ?(?:\((\S.*)\+(0x[\da-f]+)\)|((?:[A-Z]:)?[^\s:]+):(\d+(?::\d+)?))$/;
const RUNTIME_NAME = /^(?:_|(?:\S+ )?std::|operator (?:new|delete))|^(?:(?:m|c|re)alloc|free|abort|raise)$/;
/** Clang links the sanitizer's versions of these into the program itself. */
const INTERCEPTED =
  /^(?:mem(?:cpy|move|set|cmp|chr)|strn?(?:cpy|cat|cmp|len|dup)|str(?:r?chr|str)|\w*printf\w*|\w*scanf\w*)$/;
const RUNTIME_FILE =
  /libsanitizer|compiler-rt|sysdeps|\/include\/c\+\+\/|^\/usr\/include\/|\blib(?:c|[at]san|ubsan|stdc\+\+|c\+\+|system\w*)[.-]|^(?:\.+\/)+(?:csu|stdlib|nptl|assert|libio|string)\//;

function frameOf(line: string): Frame | [] {
  const match = FRAME.exec(line.replace(/ \(BuildId: \w+\)$/, ''));
  if (!match) return [];
  const [, called, binary, offset, source, position = offset] = match;
  // A path with a space in it leaves its first words on the name.
  const [, signature, folder = ''] = /^(.*?)( (?:[A-Z]:)?[\\/].*)?$/.exec(called)!;
  const name = signature.replace(/\(anonymous namespace\)::|(?<=\w|>)\(.*/g, '');
  const file = binary ?? `${folder} ${source}`.trim();
  const isRuntime = RUNTIME_NAME.test(name) || INTERCEPTED.test(name) || RUNTIME_FILE.test(file);
  const isInstalled = /^\/(?:usr\/)?lib/.test(file);
  return { name, file, position, origin: isRuntime ? 'runtime' : isInstalled ? 'library' : 'own' };
}

/** The first stack is where it happened. The later ones tell where the memory came from. */
function firstStack(lines: readonly string[], start: number): Frame[] {
  const isFrame = (line: string): boolean => /^ +#\d+ /.test(line);
  const first = skipWhile(lines, start, (line) => !isFrame(line) && !line.startsWith('SUMMARY: '));
  return lines.slice(first, skipWhile(lines, first, isFrame)).flatMap(frameOf);
}

const ownFrame = (name: string, file: string, position: string): Frame[] => [{ name, file, position, origin: 'own' }];

/** Each kind of report: its first line, whether it ends the program, and what it says. */
const REPORTS: [RegExp, boolean, (match: RegExpExecArray, lines: readonly string[], at: number) => Trace['fault']][] = [
  [
    REPORT,
    true,
    ([, tool, error], lines, at) => ({ kind: `${tool}: ${error}`, message: '', frames: firstStack(lines, at) }),
  ],
  [
    UNDEFINED_BEHAVIOUR,
    false,
    ([, file, position, said]) => ({
      kind: 'runtime error',
      message: generalise(said.split(': ')[0]),
      frames: ownFrame('', file, position),
    }),
  ],
  [
    /^(?:.*?: )?([^:]+):(\d+): (.+): Assertion [`'](.*)' failed\.$/,
    true,
    ([, file, line, name, test]) => ({
      kind: 'assertion failed',
      message: test,
      frames: ownFrame(/([\w:~]+)\(/.exec(name)?.[1] ?? name, file, line),
    }),
  ],
  [
    /^(?:terminate called after throwing an instance of '(.*)'|.*uncaught exception of type ([\w:]*\w)(?:: (.*))?)$/,
    true,
    ([, type, other, said], lines, at) => ({
      kind: type ?? other,
      message: openingOf(said ?? /^ +what\(\): +(.*)/.exec(lines[at + 1] ?? '')?.[1] ?? '', true),
      frames: [],
    }),
  ],
];

/** A program that says nothing after undefined behaviour has most likely died of it. */
const isLast = (lines: readonly string[], at: number): boolean =>
  lines.slice(at + 1).every((line) => line.startsWith('SUMMARY: '));

export const native: TraceReader = (lines) =>
  REPORTS.flatMap(([pattern, isFinal, read]) =>
    indicesOf(lines, pattern)
      .slice(-1)
      .map((at) => ({
        fault: read(pattern.exec(lines[at])!, lines, at),
        end: at + 1,
        isFinal: isFinal || isLast(lines, at),
      })),
  );
