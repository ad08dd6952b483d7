import { generalise, openingOf } from './messages';
import { indicesOf, skipWhile, type Frame, type TraceReader } from './trace';

const START = /^(panic|fatal error): (.*?)(?: \[recovered.*\])?$/;
const PLACE = /^\t(.+):(\d+)(?: .*)?$/;
/** A module's name need have no dot, so only the names themselves tell the standard library. */
const STANDARD_PACKAGES = new Set(
  `archive bufio bytes cmp compress container context crypto database debug embed encoding errors flag fmt go hash html
  image index internal io iter log maps math mime net os panic path reflect regexp runtime slices sort strconv strings
  sync syscall testing text time unicode unique unsafe`.split(/\s+/),
);
const RUNTIME_MESSAGE = /^(?:runtime error: |assignment to entry|(?:send on|close of) (?:closed|nil) channel)/;

function frameOf(call: string, [, file, line]: RegExpExecArray): Frame {
  const name = call.replace(/\([^()]*\)$/, '');
  const isStandard = STANDARD_PACKAGES.has(name.split(/[./]/)[0]) && !/^\w+\.\w+[\w.]*\//.test(name);
  const module = /^(?:.*\/pkg\/mod\/)?(.*)@v[^/]+(\/.*)$|(?:^|\/)vendor\/(.*)$/.exec(file);
  return {
    // The compiler numbers the closures of a function.
    name: name.replace(/^.*\/|[(*)]|\[\.\.\.\]|\.func[\d.]+$/g, ''),
    file: module ? (module[3] ?? module[1] + module[2]) : file,
    position: line,
    origin: isStandard ? 'runtime' : module ? 'library' : 'own',
  };
}

export const go: TraceReader = (lines) =>
  indicesOf(lines, START)
    .slice(-1)
    .flatMap((start) => {
      const [, kind, said] = START.exec(lines[start])!;
      // The goroutine that failed is listed first.
      const first = skipWhile(lines, start, (line) => !/^goroutine \d+ .*\]:$/.test(line));
      if (first === lines.length) return [];
      const end = skipWhile(lines, first, (line) => line !== '' && !line.startsWith('created by '));
      const all = lines.slice(first, end).flatMap((line, at) => {
        const place = PLACE.exec(line);
        return place ? frameOf(lines[first + at - 1], place) : [];
      });
      // A deferred function that panics again stands above the first panic.
      const frames = all.slice(all.findLastIndex(({ name }) => name === 'panic') + 1);
      const isByRuntime = kind !== 'panic' || RUNTIME_MESSAGE.test(said);
      // The figures of a bad index or slice come in several forms.
      const fixed = generalise(said.replace(/^runtime error: | \[.*/g, ''));
      const message = isByRuntime ? fixed : said.startsWith('interface conversion') ? 'interface conversion' : '';
      return { fault: { kind, message: message || openingOf(said, true), frames }, end, isFinal: true };
    });
