import { InputError } from '../../../core/base/errors';
import { indented } from './json-text';
import type { Row } from './table';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Thousands that cannot be a fraction: parted by spaces, or followed by another group or by the decimal sign. */
const GROUPED = /^\d{1,3}(?:([\s'])\d{3}(?:\1\d{3})*|([.,])\d{3}(?=[.,])(?:\2\d{3})*)(?:[.,]\d+)?$/;
/** NumPy and PyTorch print values inside a constructor, with its options after them. */
const WRAPPER = /\b(?:np\.\w+|array|tensor)\(|,\s*(?:dtype|device|grad_fn|requires_grad)=[^,)]*|\)/g;

export const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && value.trim() === '');

export function cellError(row: Row, column: string, cause: string): InputError {
  const text = (row.written?.get(column) ?? textAt(row, column) ?? '').trim();
  const shown = text
    ? `"${text
        .slice(0, 200)
        .replace(/\s*\n\s*/g, ' ')
        .slice(0, 60)}"`
    : 'the empty cell';
  return new InputError(`${shown} in column "${column}" ${cause}`, row.place);
}

/** A cell as it was written. A JSON value that is no string is shown as JSON, and null is no value. */
export function textAt({ cells, written }: Row, column: string): string | undefined {
  const json = written?.get(column);
  if (json !== undefined) return json === 'null' ? undefined : indented(json);
  return typeof cells[column] === 'string' ? cells[column] : undefined;
}

/** An id, a path or a word. */
export const nameAt = (row: Row, column: string): string | undefined =>
  isBlank(row.cells[column]) ? undefined : textAt(row, column)?.trim();

/** A data frame writes the class 1 as the number 1.0 once its column has a gap. */
export function labelAt(row: Row, column: string): string | undefined {
  const name = nameAt(row, column);
  return typeof row.cells[column] === 'number' ? name!.replace(/\.0$/, '') : name;
}

/** Reads a small quantity, in which a comma can only be a decimal one. NaN for what is not a number. */
export function numberOf(value: unknown): number {
  if (typeof value !== 'string') return Number.isFinite(value) ? (value as number) : NaN;
  const text = value.trim().replace(',', '.').replace('\u2212', '-');
  const digits = text.replace(/\s*%$/, '');
  if (!DECIMAL.test(digits) || !Number.isFinite(Number(digits))) return NaN;
  return digits === text ? Number(text) : Number((Number(digits) / 100).toPrecision(15));
}

/** Reads a quantity that can pass a thousand, where "1,234" has two meanings. So has "1.234" between semicolons. */
export function amountAt(row: Row, column: string, delimiter?: string): number {
  const value = row.cells[column];
  const ambiguous = delimiter === ';' ? /^[1-9]\d{0,2}[.,]\d{3}$/ : /^[1-9]\d{0,2},\d{3}$/;
  if (typeof value === 'string' && ambiguous.test(value.trim())) {
    throw cellError(row, column, 'could be thousands or a fraction. Write it without a thousands separator');
  }
  const grouped = typeof value === 'string' ? GROUPED.exec(value.trim()) : null;
  const amount = numberOf(grouped ? grouped[0].replaceAll(grouped[1] ?? grouped[2], '') : value);
  if (Number.isNaN(amount)) throw cellError(row, column, 'is not a plain number');
  return amount;
}

export const isStructured = (value: unknown): boolean =>
  typeof value === 'string' ? /^\s*(\[.*\]|\{.*\}|(array|tensor)\(.*\))\s*$/s.test(value) : value instanceof Object;

/** A list or an object, which CSV holds as JSON or as Python prints it. */
export function structureAt(row: Row, column: string): unknown {
  const value = row.cells[column];
  if (typeof value !== 'string') return value;
  const bare = value.replace(WRAPPER, '');
  if (!/["'{]/.test(bare)) {
    // Items stay text here, so that the caller can name the one that is not a number.
    if (!/[\s,]\.\.\.[\s,]/.test(bare)) return bare.match(/[^\s,;[\]()]+/g) ?? [];
    throw cellError(row, column, 'was shortened with "..." when it was printed. Save it with .tolist() or as .npy');
  }
  try {
    return JSON.parse(pythonToJson(value));
  } catch {
    throw cellError(row, column, 'is not a list or an object');
  }
}

function pythonToJson(literal: string): string {
  const parts = literal.split(/("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/s);
  const code = (part: string): string =>
    part
      .replace(WRAPPER, '')
      .replace(/([{,]\s*)(-?\d+|True|False)(?=\s*:)/g, '$1"$2"')
      .replace(/\b(nan|NaN|None)\b/g, 'null');
  const quoted = (part: string): string =>
    part[0] === '"' ? part : JSON.stringify(part.slice(1, -1).replace(/\\(['\\])/g, '$1'));
  return parts.map((part, i) => (i % 2 ? quoted(part) : code(part))).join('');
}

/** Numbers held as a list in one column, or one in each of several. */
export function vectorAt(row: Row, columns: readonly string[]): number[] {
  const isList = columns.length === 1;
  const list = isList ? structureAt(row, columns[0]) : columns.map((column) => row.cells[column]);
  if (!Array.isArray(list) || list.length === 0) throw cellError(row, columns[0], 'is not a list of numbers');
  const vector = list.flat().map(numberOf);
  const bad = vector.findIndex(Number.isNaN);
  if (bad < 0) return vector;
  if (isList) throw cellError(row, columns[0], `holds something that is not a number, at position ${bad + 1}`);
  throw cellError(row, columns[bad], 'is not a number');
}
