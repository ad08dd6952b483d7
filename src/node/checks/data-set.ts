import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { maxBy } from '../../core/base/collections';
import { messageOf } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import { shorten } from '../../core/base/text';
import { textData, Unreadable, type Data } from '../../core/checks/documents';
import type { Point } from '../../core/checks/hyperplane';

const SEPARATORS = ['\t', ';', ',', ' '];
const MISSING = /^(|\?|NA|N\/A|NaN|null|None)$/i;
const NAME_THE_LABEL = 'If the label is in another column, give it as "label"';

/** A column's name, or its position from 1. */
type Column = string | number;

interface Layout {
  delimiter: string;
  lineBreak: string;
  header?: string[];
  label: number;
}

const isNumber = (cell: string): boolean => cell.trim() !== '' && Number.isFinite(Number(cell));

/** A header has a name above a column of numbers. A missing value is no name. */
function beginsWithHeader([first, ...rest]: readonly string[][]): boolean {
  const isText = (cell: string): boolean => !isNumber(cell) && !MISSING.test(cell.trim());
  return first.some((cell, i) => isText(cell) && 2 * rest.filter((row) => isNumber(row[i])).length >= rest.length);
}

function positionOf(column: Column, width: number, header: string[] = []): number {
  const position =
    typeof column === 'number'
      ? column - 1
      : header.findIndex((name) => name.trim().toLowerCase() === column.toLowerCase());
  if (position < 0 || position >= width) throw new Unreadable(`the data set has no column ${JSON.stringify(column)}`);
  return position;
}

/** A training program's input: a row for each point, with or without a header. It is written back in the same layout. */
export class DataSet {
  private constructor(
    readonly rows: readonly string[][],
    private readonly layout: Layout,
  ) {}

  static read(input: Data, labelColumn?: Column): DataSet {
    const text = input.text();
    if (text === undefined) throw new Unreadable('the data set is not UTF-8 text');
    const lineBreak = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    const lastLine = text
      .trimEnd()
      .split(/[\r\n]/)
      .at(-1)!;
    const delimiter = maxBy(SEPARATORS, (separator) => Number(lastLine.includes(separator)))!;
    let rows: string[][];
    try {
      rows = parse(text.replace(/^[ \t]+$/gm, ''), {
        delimiter,
        bom: true,
        record_delimiter: ['\r\n', '\n', '\r'],
        skip_empty_lines: true,
        skip_records_with_empty_values: true,
      });
    } catch (error) {
      throw new Unreadable(`the data set is not CSV (${messageOf(error)})`);
    }
    if (rows.length < 2 || rows[0].length < 2)
      throw new Unreadable('the data set needs two rows and two columns or more');
    const header = typeof labelColumn === 'string' || beginsWithHeader(rows) ? rows.shift() : undefined;
    // Such a row would be shuffled among the points, and the trainer blamed for the result.
    if (header && rows.length > 1 && beginsWithHeader(rows) && !rows[0].some(isNumber))
      throw new Unreadable('the data set has more than one row of titles, names or units. Keep only the names');
    const label = positionOf(labelColumn ?? rows[0].length, rows[0].length, header);
    if (rows.every((row) => !row[label].trim()))
      throw new Unreadable(`column ${label + 1} is empty. ${NAME_THE_LABEL}`);
    return new DataSet(rows, { delimiter, header, label, lineBreak });
  }

  write(rows: readonly string[][]): Data {
    const { delimiter, lineBreak, header } = this.layout;
    return textData(
      stringify(header ? [header, ...rows] : [...rows], { delimiter, record_delimiter: lineBreak }),
      'csv',
    );
  }

  points(): Point[] {
    const { label } = this.layout;
    return this.rows.map((row, position) => ({
      label: row[label].trim(),
      attributes: row.flatMap((cell, column) => (column === label ? [] : this.numberAt(position, column))),
    }));
  }

  rowOf({ attributes, label }: Point): string[] {
    return attributes.map(String).toSpliced(this.layout.label, 0, label);
  }

  withLabelsReversed(): string[][] {
    const { label } = this.layout;
    const labels = [...new Set(this.rows.map((row) => row[label].trim()))];
    if (labels.length !== 2)
      throw new Unreadable(`column ${label + 1} holds ${plural(labels.length, 'label')}, not two. ${NAME_THE_LABEL}`);
    return this.rows.map((row) => row.with(label, labels[1 - labels.indexOf(row[label].trim())]));
  }

  withAttributes(change: (value: number) => number, only?: Column): string[][] {
    const { label, header } = this.layout;
    const chosen = only === undefined ? undefined : positionOf(only, this.rows[0].length, header);
    if (chosen === label) throw new Unreadable(`column ${label + 1} is the label, not an attribute`);
    return this.rows.map((row, position) =>
      row.map((cell, column) =>
        column !== label && (chosen ?? column) === column ? String(change(this.numberAt(position, column))) : cell,
      ),
    );
  }

  private numberAt(position: number, column: number): number {
    const cell = this.rows[position][column];
    if (isNumber(cell)) return Number(cell);
    throw new Unreadable(
      `row ${position + 1}, column ${column + 1} of the data set is "${shorten(cell, 30)}", not a number such as 1.5`,
    );
  }
}
