import { firstWhere, type Span } from './spans';

export const LONGEST_ROW = 1000;
const CUT_AFTER = ' ;,}>';

/** Where to cut a long line: after a space or punctuation if one is near, and never within a character or a CRLF. */
function cutNear(text: string, limit: number): number {
  for (let at = limit; at > limit - 100; at--) if (CUT_AFTER.includes(text[at - 1])) return at;
  return /[\ud800-\udbff]/.test(text[limit - 1]) ? limit - 1 : limit;
}

/** A text as rows to draw: its lines, with long ones cut, so that a few rows are never much text. */
export class Rows {
  readonly count: number;
  private readonly starts: Uint32Array;
  private readonly lines: Uint32Array;

  constructor(readonly text: string) {
    let most = 2 + Math.ceil(text.length / (LONGEST_ROW / 2));
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) most++;
    this.starts = new Uint32Array(most);
    this.lines = new Uint32Array(most);
    let [count, line, start] = [0, 0, 0];
    while (start < text.length) {
      const end = text.indexOf('\n', start) + 1 || text.length;
      line++;
      while (start < end) {
        this.lines[count] = line;
        this.starts[count++] = start;
        start = end - start > LONGEST_ROW + 2 ? cutNear(text, start + LONGEST_ROW) : end;
      }
    }
    this.starts[count] = text.length;
    this.count = count;
  }

  get lineCount(): number {
    return this.lines[this.count - 1] ?? 0;
  }

  /** Rows from `first` up to `end`, with their line breaks. */
  span(first: number, end = first + 1): Span {
    return { start: this.starts[first], end: this.starts[end] };
  }

  textOf(row: number): string {
    return this.text.slice(this.starts[row], this.starts[row + 1]);
  }

  /** Undefined for a row that continues a line. */
  lineNumber(row: number): number | undefined {
    return this.lines[row] === this.lines[row - 1] ? undefined : this.lines[row];
  }

  rowAt(offset: number): number {
    return Math.max(0, firstWhere(this.count, (row) => this.starts[row] > offset) - 1);
  }
}
