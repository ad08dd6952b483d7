import type { Interval } from '../risk/interval';

/** Every string is plain text. Each format escapes all of it, so no text of a user's can become markup. */
export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3; text: string }
  | { kind: 'paragraph'; text: string; label?: string }
  | { kind: 'code'; text: string }
  | { kind: 'table'; columns: Column[]; rows: Cell[][] };

export interface Column {
  title: string;
  numeric?: boolean;
}

/** A bar's figures are shares of the column's width. Formats with no pictures show the text alone. */
export type Cell = string | { text: string; bar: Interval & { confirmed: number } };

export const heading = (level: 1 | 2 | 3, text: string): Block => ({ kind: 'heading', level, text });

export const paragraph = (text: string, label?: string): Block => ({ kind: 'paragraph', text, label });

export const textColumn = (title: string): Column => ({ title });

export const numberColumn = (title: string): Column => ({ title, numeric: true });

/** Nothing, if there are no rows. */
export const table = (columns: Column[], rows: Cell[][]): Block[] =>
  rows.length > 0 ? [{ kind: 'table', columns, rows }] : [];

export const cellText = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text);
