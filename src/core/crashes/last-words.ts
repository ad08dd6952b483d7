// For a program that says why it stops in a line of its own, with no trace that we can read.
import { withoutValues } from './messages';

/** What runtimes, launchers and package managers print around a program's own words. */
const NOTICE = new RegExp(
  [
    /(?:NOTE: )?Picked up \w+_OPTIONS:/,
    /Node\.js v\d|\(node:\d+\) |\(Use `node /,
    /npm (?:ERR!|error|warn|WARN|notice)|error Command failed|info Visit |\W*ELIFECYCLE/,
    /make(?:\[\d+\])?: |exit status \d+$|error: process didn't exit/,
    /note: |SUMMARY: |Stack (?:back)?trace:|#?\d+:? (?:0x|\/|\{main)/,
    /\S+: \w*Warning: /,
  ]
    .map(({ source }) => `^(?:${source})`)
    .join('|'),
);
/** Advice and farewells, which follow the reason. */
const AFTERWORD =
  /^(?:usage:|try |see |for (?:more|help)|exiting|aborting|aborted|quitting|done\b|cleaning up|shutting down)/i;
const LOG_START = /^(?:\[?<time>\]?|\[?<n>(?::<n>)+\]?)\s*/;
const MINOR_LEVEL =
  /^\W*(?:debug|info|trace|notice|warn|warning)\W*[:\]]|^[^a-z]*\b(?:DEBUG|INFO|TRACE|NOTICE|WARN|WARNING)\b/;
const MARKED =
  /\b(?:ERROR|FATAL|CRITICAL|SEVERE)\b|\b(?:[Ee]rror|[Ff]atal|panic)(?: ?\[\w+\])? ?[:\]]|(?:Error|Exception)(?: \[\w+\])?(?::|\)?$)/;
const COMPLAINT =
  /\b(?:no|not|cannot|unable|fail\w*|invalid|illegal|bad|wrong|missing|unknown|unsupported|unexpected|malformed|corrupt\w*|empty|too|must|required|expected|denied|refused|rejected|exceed\w*|giving up)\b|n't\b/i;
/** Where Ruby, Perl, PHP and .NET say that they were. */
const SOURCE_PLACE = /([\w-]+\.rb):(\d+):in |([\w-]+\.(?:pl|pm|php|cs))(?: line |:line | on line |:)(\d+)/;
/** A marked line further back is taken for trouble that the program got over. */
const LINES_IN_VIEW = 4;

/** Quotes mark a value, unless they hold the whole message, as in a JSON or logfmt line. */
function unwrapped(line: string): string {
  const field = /\b(?:msg|message|error)"?[:=] ?"((?:\\.|[^"\\])*)"/g;
  const said = /^\{|\blevel=|\{ /.test(line) ? [...line.matchAll(field)].map(([, text]) => text) : [];
  if (said.length === 0) return line.replace(/^(Error: )?"(.* .*)"$/, '$1$2');
  const level = /\blevel(?:name)?"?[:=] ?"?([a-z]+)/i.exec(line)?.[1].toUpperCase();
  return [...(level ? [level] : []), ...said]
    .join(': ')
    .replace(/\\(.)/g, (_, escaped: string) => ('nrt'.includes(escaped) ? ' ' : escaped));
}

function ownLines(lines: readonly string[]): string[] {
  const hasWords = (line: string): boolean => /\p{L}/u.test(line) && !NOTICE.test(line.trimStart());
  // An indented line adds detail, and one above a caret quotes the input.
  const isMain = (at: number): boolean =>
    (!/^\s/.test(lines[at]) || /^Caused by:$/.test(lines[at - 1] ?? '')) &&
    !/^[\s-]*\^[\s^~]*$/.test(lines[at + 1] ?? '');
  const main = lines.filter((line, at) => hasWords(line) && isMain(at) && line !== 'Caused by:');
  return main.map((line) => line.trim());
}

/**
 * The last thing that the program said, after the last line that it marked as an error if that is another.
 * With `markedOnly`, as for a program that was killed in the middle of its work, other lines say nothing.
 */
export function lastWords(lines: readonly string[], markedOnly: boolean): string[] {
  const all = ownLines(lines)
    .slice(-100)
    .map((line) => withoutValues(unwrapped(line)).replace(LOG_START, ''));
  const telling = all.filter((line) => !MINOR_LEVEL.test(line) && !AFTERWORD.test(line));
  const marked = telling.slice(-LINES_IN_VIEW).findLast((line) => MARKED.test(line));
  const last = markedOnly ? undefined : telling.at(-1);
  return [...new Set([marked, last])].filter((line) => line !== undefined);
}

export const isMarkedAsError = (line: string): boolean => MARKED.test(line);

/** Whether a line says that something is wrong, and is no mere report of progress. */
export const isComplaint = (line: string): boolean => MARKED.test(line) || COMPLAINT.test(line);

/** The file and line that a trace of another language starts with, if there is one. */
export function firstSourcePlace(lines: readonly string[]): string | undefined {
  const match = SOURCE_PLACE.exec(lines.find((line) => SOURCE_PLACE.test(line)) ?? '');
  return match ? `${match[2] ?? match[4]} of ${match[1] ?? match[3]}` : undefined;
}
