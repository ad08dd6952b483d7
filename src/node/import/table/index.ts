import { InputError } from '../../../core/base/errors';
import { decodeDocument, readWhole } from '../../files/read';
import { parseCsv } from './csv';
import { HEADER_SEARCH_ROWS } from './csv-header';
import { LINE_BREAK } from './csv-records';
import { isJson, parseJsonRows } from './json';
import type { ExpectedNames, Table, TableFile } from './table';

export { findColumn, noSuchColumn, type Row, type Table } from './table';

const OTHER_FORMATS: [start: string, name: string][] = [
  ['PK\x03\x04', 'a workbook or a zip archive'],
  ['\xd0\xcf\x11\xe0', 'a workbook'],
  ['PAR1', 'a Parquet file'],
  ['<?xml', 'XML'],
];

async function textOfTable({ file, encoding, optionPrefix = '--' }: TableFile): Promise<string> {
  const bytes = await readWhole(file);
  const other = OTHER_FORMATS.find(([start]) => bytes.toString('latin1', 0, start.length) === start);
  if (other) throw new InputError(`is ${other[1]}. Save the table as CSV or JSON Lines`, { file });
  const text = decodeDocument(bytes, { encoding, fatal: true });
  // UTF-16 without a mark passes for UTF-8, with a NUL beside each letter.
  if (text !== undefined && !/^[^\r\n]*\0/.test(text.slice(0, 100))) return text;
  const advice = `Name its encoding, such as windows-1252 for Excel's CSV in Western Europe and America (${optionPrefix}encoding NAME)`;
  throw new InputError(`is not ${encoding ?? 'UTF-8'} text. ${advice}`, { file });
}

/** Reads CSV, JSON Lines or a JSON array, told apart by content. The expected names help to find a CSV's header. */
export async function readTable(source: TableFile, expected: ExpectedNames): Promise<Table> {
  const text = await textOfTable(source);
  const table = isJson(text) ? parseJsonRows(text, source.file) : parseCsv(text, source, expected);
  if (table.rows.length === 0) throw new InputError('has no rows', { file: source.file });
  return table;
}

/** The start of the lines among which the user can choose a header. */
export async function firstLines(source: TableFile): Promise<{ line: number; text: string }[]> {
  return (await textOfTable(source))
    .split(LINE_BREAK, 4 * HEADER_SEARCH_ROWS)
    .flatMap((text, i) => (/[^\s,;|]/.test(text) ? { line: i + 1, text: text.slice(0, 200) } : []));
}
