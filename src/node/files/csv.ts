import { stringify } from 'csv-stringify/sync';
import { revealInvisible } from '../../core/base/format';

const SIGNED_NUMBER = /^[-+]\d+(\.\d+)?$/;

/** Text that a spreadsheet would take for a formula gets a quote before it. A label such as -1 is no formula. */
export const toCsv = (
  columns: readonly string[],
  rows: readonly (readonly (string | number | undefined)[])[],
): string =>
  stringify(
    [columns, ...rows].map((row) => row.map((cell) => (typeof cell === 'string' ? revealInvisible(cell) : cell))),
    {
      cast: { string: (value) => ({ value, escape_formulas: !SIGNED_NUMBER.test(value) }) },
      // Where the list separator is a semicolon or a tab, an unquoted one would start a new cell.
      quoted_match: /[;\t]/,
    },
  );
