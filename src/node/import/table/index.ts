import { isRecord } from '../../../core/is-record';
import { forEachLine } from '../../../core/text-lines';
import { InputError, parseJson, type Place } from '../../../core/errors';
import { refuseIfMemoryIsFull } from '../../memory';
import { decodeText, readWhole } from '../../read';
import { parseCsv } from './csv';
import type { Row, Table } from './table';

export { findColumn, noSuchColumn, type Row, type Table } from './table';

/** No line of JSON starts like this, since a string cannot hold a line break. */
const withoutComments = (text: string): string => text.replace(/(?<![^\r\n])(#|\/\/|```)[^\r\n]*/g, '');
/** How much of a file shows whether it is JSON. */
const START_LENGTH = 1 << 17;

const OTHER_FORMATS: [start: string, name: string][] = [
  ['PK\x03\x04', 'a workbook or a zip archive'],
  ['PAR1', 'a Parquet file'],
  ['<?xml', 'XML'],
];

/**
 * Reads CSV, JSON Lines or a JSON array, told apart by content. In CSV, the `expected` column names show which row is
 * the header and which character parts the cells.
 */
export async function readTable(file: string, expected: readonly string[]): Promise<Table> {
  const bytes = await readWhole(file);
  const other = OTHER_FORMATS.find(([start]) => bytes.toString('latin1', 0, start.length) === start);
  if (other) throw new InputError(`is ${other[1]}. Save the table as CSV or JSON Lines`, { file });
  const text = decodeText(bytes, { file });
  const isJson = /^\s*(\{|\[\s*[[{\]])/.test(withoutComments(text.slice(0, START_LENGTH)));
  const table = isJson ? parseJsonRows(file, withoutComments(text)) : parseCsv(file, text, expected);
  if (table.rows.length === 0) throw new InputError('has no rows', { file });
  return table;
}

function parseJsonRows(file: string, text: string): Table {
  const rows: Row[] = [];
  const columns = new Set<string>();
  const add = (value: unknown, place: Place): void => {
    // A Hugging Face pipeline returns a bare list of labels and scores for each input.
    const cells = Array.isArray(value) ? { scores: value } : value;
    if (!isRecord(cells)) throw new InputError('a row must be a JSON object', place);
    refuseIfMemoryIsFull(place);
    for (const name in cells) columns.add(name);
    rows.push({ cells, place });
  };
  if (/^\s*\[/.test(text) && !/\]\s*\n\s*\[/.test(text)) {
    (parseJson(text, { file }) as unknown[]).forEach((value, i) => add(value, { file: `${file}, item ${i + 1}` }));
  } else {
    forEachLine(text, (content, line) => add(parseJson(content, { file, line }), { file, line }));
  }
  return { file, columns: [...columns], rows };
}
