import { parse } from 'csv-parse/sync';

export const LINE_BREAK = /\r\n?|\n/g;

export interface CsvRecord {
  fields: string[];
  line: number;
  /** How many lines with nothing on them come straight before it. */
  blankLines: number;
}

/** Text to split into cells, and the line of the file on which it starts. */
export interface CsvText {
  file: string;
  text: string;
  line: number;
  delimiter: string;
  /** A space follows every delimiter, and is no part of the cell. */
  isSpaced?: boolean;
}

/** How far a pair of quotes can reach. Any other quote is part of the text. */
export type Reach = 'many lines' | 'one line' | 'nowhere';

export const lineBreaksIn = (text: string): number => text.match(LINE_BREAK)?.length ?? 0;

/** Counts up to the last cell with something in it, since a spreadsheet pads every row to the longest. */
export const widthOf = ({ fields }: CsvRecord): number => fields.findLastIndex((field) => field.trim()) + 1;

export const fitsWidth = (record: CsvRecord, width: number): boolean =>
  record.fields.length >= width && widthOf(record) <= width;

/**
 * After an opening quote, the pattern of the text up to the first quote that is not doubled. It is lazy, since a greedy
 * one runs out of stack in a cell with millions of quotes.
 */
export const upToClosingQuote = (reach: Reach): string =>
  `((?:${reach === 'many lines' ? '[^]*?[^"]' : '[^\\r\\n]*?[^"\\r\\n]'})??(?:"")*)"(?!")`;

/** Matches each cell that holds a quote. The first group is what a pair encloses, and the second any other cell. */
export function quotedCells({ delimiter, isSpaced }: CsvText, reach: Reach): RegExp {
  const plain = `[^${delimiter}\\r\\n]`;
  // Nothing backtracks into a lookahead, so no later quote can close the cell instead.
  const enclosed = reach === 'nowhere' ? '(?!)()' : `"(?=${upToClosingQuote(reach)})\\1"(?!${plain})`;
  return new RegExp(`(?<!${plain})${isSpaced ? ' *' : ''}(?:${enclosed}|([^"${delimiter}\\r\\n]*"${plain}*))`, 'g');
}

/** Stray quotes are escaped first: the parser's own leniency lets one run on to the next, swallowing the rows between. */
export function splitRecords(csv: CsvText, reach: Reach): CsvRecord[] {
  const { text, delimiter, isSpaced } = csv;
  const escape = (cell: string, _: unknown, stray?: string): string =>
    stray === undefined ? cell : `"${stray.replaceAll('"', '""')}"`;
  const records: CsvRecord[] = [];
  let nextLine = csv.line;
  let blankSoFar = 0;
  parse(text.replace(quotedCells(csv, reach), escape), {
    delimiter,
    ltrim: isSpaced,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    on_record(fields: string[], { empty_lines }) {
      const blankLines = empty_lines - blankSoFar;
      const line = nextLine + blankLines;
      records.push({ fields, line, blankLines });
      // The parser's own count of lines takes a CRLF inside quotes for two.
      nextLine = fields.reduce((sum, field) => sum + lineBreaksIn(field), line + 1);
      blankSoFar = empty_lines;
      return null;
    },
  });
  return records;
}
