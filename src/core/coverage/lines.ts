const CARRIAGE_RETURN = 13;
const ZERO = 48;

/** Visits where each line that is not empty starts and ends, with its number, and makes no string of it. */
export function forEachLineAt(text: string, visit: (start: number, end: number, line: number) => void): void {
  const lineBreak = text.includes('\n') ? '\n' : '\r';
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
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** The number that a stretch of text spells, if it is 1 to 15 digits and nothing else. Otherwise -1. */
export function digitsAt(text: string, start: number, end: number): number {
  if (end <= start || end - start > 15) return -1;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/** NaN for blank text, which `Number` reads as 0, and for infinities. */
export function toNumber(text: string | undefined): number {
  const value = text?.trim() ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
