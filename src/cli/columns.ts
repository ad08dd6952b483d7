import { revealInvisible } from '../core/format';

/** Rows as lines, with each column as wide as its widest cell. */
export function alignColumns(rows: readonly (readonly string[])[], alignRight: (column: number) => boolean): string {
  const shown = rows.map((row) => row.map((cell) => revealInvisible(cell).replace(/\s/g, ' ')));
  const widths = shown[0].map((_, column) => shown.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    alignRight(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return shown.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
