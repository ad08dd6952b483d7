import { stringify } from 'csv-stringify/sync';
import { revealInvisible } from '../core/format';

/** Text that a spreadsheet would take for a formula gets a quote before it. */
export const toCsv = (
  columns: readonly string[],
  rows: readonly (readonly (string | number | undefined)[])[],
): string =>
  stringify(
    [columns, ...rows].map((row) => row.map((cell) => (typeof cell === 'string' ? revealInvisible(cell) : cell))),
    {
      escape_formulas: true,
      // Where the list separator is a semicolon or a tab, an unquoted one would start a new cell.
      quoted_match: /[;\t]/,
    },
  );
