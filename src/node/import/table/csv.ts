import { range } from '../../../core/base/collections';
import { InputError, type Place } from '../../../core/base/errors';
import { plural } from '../../../core/base/format';
import { findHeader, fromLine } from './csv-header';
import { splitByQuotes } from './csv-quotes';
import { fitsWidth, LINE_BREAK, widthOf } from './csv-records';
import { leftOut, type ExpectedNames, type Row, type Table, type TableFile } from './table';

export function parseCsv(text: string, source: TableFile, expected: ExpectedNames): Table {
  const { file } = source;
  const { delimiter, line: firstLine, fields: firstFields } = findHeader(text, source, expected);
  // Spaces belong to a cell, unless the header shows that one follows every delimiter.
  const isSpaced = firstFields.length > 1 && firstFields.slice(1).every((name) => name.startsWith(' '));
  const body = fromLine(text, firstLine);
  const { records, quotes, note } = splitByQuotes({ file, text: body, line: firstLine, delimiter, isSpaced }, source);

  const header = source.headerRow === 0 ? undefined : records.shift()!;
  const names = header?.fields.map((name) => name.trim()) ?? firstFields.map((_, i) => `Column ${i + 1}`);
  const width = header ? widthOf(header) : names.length;
  // pandas leaves its index column without a name.
  const columns = names.slice(0, width).map((name, i) => name || `Unnamed: ${i}`);
  const repeated = new Map<string, Place>(
    columns.filter((name, i) => columns.indexOf(name) < i).map((name) => [name, { file, line: firstLine }]),
  );

  const rows: Row[] = [];
  const [empty, headers, fences]: number[][] = [[], [], []];
  for (const record of records) {
    const { fields, line, blankLines } = record;
    const place = { file, line };
    // In a table of one column, a blank line is what a spreadsheet writes for an empty cell.
    if (width === 1) for (const i of range(blankLines)) empty.push(line - blankLines + i);
    if (width > 1 && widthOf(record) === 0) {
      if (fields.length > 1) empty.push(line);
    } else if (width > 1 && fields.length === 1 && fields[0] === '```') {
      fences.push(line);
    } else if (!fitsWidth(record, width)) {
      const cause = `the row has ${plural(fields.length, 'cell')}, but the ${header ? 'header' : 'row'} on line ${firstLine} has ${width}`;
      const advice =
        fields.length < width ? 'Complete or remove it' : `Put quotes around text that holds "${delimiter}"`;
      throw new InputError(`${cause}. ${advice}`, place);
    } else if (width > 1 && fields.slice(0, width).every((field, i) => field.trim() === names[i])) {
      // Files joined end to end repeat their header.
      headers.push(line);
    } else {
      rows.push({ cells: Object.fromEntries(columns.map((name, i) => [name, fields[i]])), place });
    }
  }
  const titles = text
    .slice(0, text.length - body.length)
    .split(LINE_BREAK)
    .flatMap((title, i) => (title.replaceAll(delimiter, '').trim() ? [i + 1] : []));
  const notes = [
    ...leftOut('above the header', titles),
    ...leftOut('as empty', empty),
    ...leftOut('as a copy of the header', headers),
    ...leftOut('as the end of a code block', fences),
    ...(note ? [note] : []),
  ];
  return {
    file,
    columns: [...new Set(columns)],
    rows,
    repeated,
    notes,
    delimiter,
    quotes,
    headerRow: header?.line ?? 0,
  };
}
