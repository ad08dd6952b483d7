import { CsvError, parse, type Options } from 'csv-parse/sync';
import { maxBy } from '../../../core/collections';
import { InputError } from '../../../core/errors';
import { plural } from '../../../core/format';
import { refuseIfMemoryIsFull } from '../../memory';
import { foldName, type Row, type Table } from './table';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be. */
const HEADER_SEARCH_ROWS = 30;
const LINE_BREAK = /\r\n?|\n/g;

interface CsvRecord {
  fields: string[];
  line: number;
}

/** The records with something in them, up to the first fault. */
function split(file: string, text: string, options: Options): { records: CsvRecord[]; fault?: number } {
  const records: CsvRecord[] = [];
  // The parser's own count of lines takes a CRLF inside quotes for two.
  let linesInRecords = 0;
  try {
    parse(text, {
      ...options,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      on_record(fields: string[], { empty_lines }) {
        const line = 1 + linesInRecords + empty_lines;
        refuseIfMemoryIsFull({ file, line });
        if (fields.some((field) => field.trim())) records.push({ fields, line });
        linesInRecords += 1 + fields.reduce((breaks, field) => breaks + (field.match(LINE_BREAK)?.length ?? 0), 0);
        return null;
      },
    });
    return { records };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { records, fault: 1 + linesInRecords + Number(error.empty_lines) };
  }
}

/** The header is the row that holds most of the expected names. Of equals, it is the first with several cells. */
function findHeader(
  file: string,
  text: string,
  expected: readonly string[],
): { delimiter: string; header: CsvRecord } | undefined {
  const names = new Set(expected.map(foldName).filter(Boolean));
  const start = text.slice(0, 1 << 17);
  const candidates = DELIMITERS.flatMap((delimiter) =>
    split(file, start, { delimiter })
      .records.slice(0, HEADER_SEARCH_ROWS)
      .map((header) => {
        const folded = header.fields.map(foldName).filter(Boolean);
        return {
          delimiter,
          header,
          width: folded.length,
          known: new Set(folded.filter((name) => names.has(name))).size,
        };
      }),
  );
  const most = Math.max(...candidates.map(({ known }) => known));
  const best = candidates.filter(({ known }) => known === most);
  return maxBy(best, ({ width, header }) => (width > 1 ? start.length : 0) - header.line);
}

export function parseCsv(file: string, text: string, expected: readonly string[]): Table {
  const found = findHeader(file, text, expected);
  if (!found) throw new InputError('is empty', { file });
  const { delimiter, header } = found;
  // Spaces belong to a cell, unless the header shows that one follows every delimiter.
  const isSpaced = header.fields.length > 1 && header.fields.slice(1).every((name) => name.startsWith(' '));
  const { records, fault } = split(file, text, { delimiter, ltrim: isSpaced });
  if (fault) throw new InputError('a quote is never closed: the file is truncated or malformed', { file, line: fault });
  const names = header.fields.map((name) => name.trim());
  const width = names.findLastIndex(Boolean) + 1;
  // pandas leaves its index column without a name.
  const columns = names.slice(0, width).map((name, i) => name || `Unnamed: ${i}`);
  const repeated = columns.find((name, i) => columns.indexOf(name) < i);
  if (repeated) throw new InputError(`two columns are named "${repeated}"`, { file, line: header.line });

  const rows: Row[] = [];
  for (const { fields, line } of records) {
    // Files joined end to end repeat their header.
    if (line <= header.line || fields.every((field, i) => field.trim() === names[i])) continue;
    if (fields.length === 1 && fields[0] === '```') continue;
    const place = { file, line };
    refuseIfMemoryIsFull(place);
    if (fields.length < width || fields.slice(width).some((field) => field.trim())) {
      const cause = `the row has ${plural(fields.length, 'cell')}, but the header on line ${header.line} has ${width}`;
      const advice =
        fields.length < width ? 'Complete or remove it' : `Put quotes around text that holds "${delimiter}"`;
      throw new InputError(`${cause}. ${advice}`, place);
    }
    rows.push({ cells: Object.fromEntries(columns.map((name, i) => [name, fields[i]])), place });
  }
  return { file, columns, rows, delimiter };
}
