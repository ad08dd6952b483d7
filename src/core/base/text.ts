const CARRIAGE_RETURN = 13;

const lineBreakOf = (text: string): string => (text.includes('\n') ? '\n' : '\r');

/** Visits where each line that is not empty starts and ends, with its number, and makes no string of it. */
export function forEachLineAt(text: string, visit: (start: number, end: number, line: number) => void): void {
  const lineBreak = lineBreakOf(text);
  for (let start = 0, line = 1; start < text.length; line++) {
    const newline = text.indexOf(lineBreak, start);
    const end = newline < 0 ? text.length : newline;
    if (end > start) visit(start, text.charCodeAt(end - 1) === CARRIAGE_RETURN ? end - 1 : end, line);
    start = end + 1;
  }
}

/** Visits each line that is not blank, trimmed and with its number, without making an array of them all. */
export function forEachLine(text: string, visit: (content: string, line: number) => void): void {
  forEachLineAt(text, (start, end, line) => {
    const content = text.slice(start, end).trim();
    if (content) visit(content, line);
  });
}

export function lineAt(text: string, offset: number): number {
  const lineBreak = lineBreakOf(text);
  let line = 1;
  for (let at = text.indexOf(lineBreak); at >= 0 && at < offset; at = text.indexOf(lineBreak, at + 1)) line++;
  return line;
}

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Some text on one line, cut to a length. */
export function shorten(text: string, length = 120): string {
  const line = text.slice(0, length + 1).replaceAll('\n', '↵');
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
