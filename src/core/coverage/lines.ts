/** Visits each line that is not blank, trimmed and with its number, without making an array of them all. */
export function forEachLine(text: string, visit: (content: string, line: number) => void): void {
  const lineBreak = text.includes('\n') ? '\n' : '\r';
  for (let start = 0, line = 1; start < text.length; line++) {
    const newline = text.indexOf(lineBreak, start);
    const end = newline < 0 ? text.length : newline;
    const content = text.slice(start, end).trim();
    if (content) visit(content, line);
    start = end + 1;
  }
}

/** NaN for blank text, which `Number` reads as 0, and for infinities. */
export function toNumber(text: string | undefined): number {
  const value = text?.trim() ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
