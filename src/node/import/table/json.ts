import { isRecord } from '../../../core/base/collections';
import { InputError, type Place } from '../../../core/base/errors';
import { forEachLine } from '../../../core/base/text';
import { membersOf, parsePythonJson } from './json-text';
import { leftOut, type Row, type Table } from './table';

/** No line of JSON starts like this, since a string cannot hold a line break. */
const COMMENT = /(?<![^\r\n])(#|\/\/|```)[^\r\n]*/g;
/** How much of a file shows whether it is JSON. */
const START_LENGTH = 1 << 17;

export const isJson = (text: string): boolean =>
  /^\s*(\{|\[\s*[[{\]])/.test(text.slice(0, START_LENGTH).replace(COMMENT, ''));

/** By default pandas writes one object of columns, each with the rows' numbers for keys. */
function isDataFrameByColumn(rows: readonly Row[]): boolean {
  const isNumbered = (value: unknown): boolean =>
    isRecord(value) && Object.keys(value).length > 1 && Object.keys(value).every((key) => /^\d+$/.test(key));
  const values = rows.length === 1 ? Object.values(rows[0].cells) : [];
  return values.length > 1 && values.every(isNumbered);
}

/** Reads JSON Lines, or one array of rows. */
export function parseJsonRows(commented: string, file: string): Table {
  const text = commented.replace(COMMENT, '');
  const comments: number[] = [];
  if (text.length < commented.length) {
    forEachLine(commented, (content, line) => void (content.search(COMMENT) === 0 && comments.push(line)));
  }
  const rows: Row[] = [];
  const columns = new Set<string>();
  const repeated = new Map<string, Place>();
  function add(json: string, value: unknown, place: Place): void {
    // A Hugging Face pipeline returns a bare list of labels and scores for each input.
    if (Array.isArray(value)) return add(`{"scores":${json}}`, { scores: value }, place);
    if (!isRecord(value)) throw new InputError('a row must be a JSON object', place);
    const members = membersOf(json);
    const seen = new Set<string>();
    for (const [name] of members) {
      if (seen.has(name) && !repeated.has(name)) repeated.set(name, place);
      seen.add(name);
      columns.add(name);
    }
    const others = members.filter(([name]) => typeof value[name] !== 'string');
    rows.push({ cells: value, written: others.length > 0 ? new Map(others) : undefined, place });
  }
  if (/^\s*\[/.test(text) && !/\]\s*\n\s*\[/.test(text)) {
    const values = parsePythonJson(text, { file }) as unknown[];
    membersOf(text).forEach(([, json], i) => add(json, values[i], { file: `${file}, item ${i + 1}` }));
  } else {
    forEachLine(text, (json, line) => add(json, parsePythonJson(json, { file, line }), { file, line }));
  }
  if (isDataFrameByColumn(rows)) {
    throw new InputError('holds a data frame column by column. Save it with to_json(orient="records")', { file });
  }
  return { file, columns: [...columns], rows, repeated, notes: leftOut('as a comment', comments) };
}

/** Makes a column of a field inside another, named as `a.b`. */
export function liftField({ cells, written }: Row, name: string): void {
  const [outer, ...steps] = name.split('.');
  let value = cells[outer];
  let json = written?.get(outer);
  for (const step of steps) {
    json = isRecord(value) && json ? new Map(membersOf(json)).get(step) : undefined;
    if (json === undefined) return;
    value = (value as Record<string, unknown>)[step];
  }
  if (json === undefined) return;
  cells[name] = value;
  if (typeof value !== 'string') written!.set(name, json);
}
