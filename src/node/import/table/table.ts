import { InputError, type Place } from '../../../core/base/errors';
import { formatCount, quoteSome } from '../../../core/base/format';
import type { Quotes, Reading } from '../../../protocol/import';

export interface Row {
  /** Text from CSV, any value from JSON. */
  readonly cells: Record<string, unknown>;
  /** The JSON text of each cell that is no string, since parsing rounds numbers and reorders keys. */
  readonly written?: Map<string, string>;
  readonly place: Place;
}

export interface Table {
  readonly file: string;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** The names that several columns share. That matters only if one of them is used. */
  readonly repeated: ReadonlyMap<string, Place>;
  /** Which lines were left out, and what was assumed. */
  readonly notes: readonly string[];
  /** These three are a CSV file's. */
  readonly delimiter?: string;
  readonly headerRow?: number;
  readonly quotes?: Quotes;
}

export interface TableFile extends Reading {
  file: string;
  /** How the options for this table start, for advice. */
  optionPrefix?: string;
}

/** The column names to look for: the usual ones, and those that the user gave. */
export interface ExpectedNames {
  usual: readonly string[];
  chosen?: readonly string[];
}

/** Makes "Predicted Label", "predicted_label" and "predictedLabel" one name. */
export const foldName = (name: string): string =>
  name
    .toLowerCase()
    .normalize()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The column that goes by the earliest of these names, however it is spelt. */
export function findColumn(columns: readonly string[], names: readonly string[]): string | undefined {
  for (const name of names) {
    const found = columns.includes(name) ? name : columns.find((column) => foldName(column) === foldName(name));
    if (found !== undefined) return found;
  }
  return undefined;
}

export function refuseRepeated({ repeated }: Table, used: readonly (string | undefined)[]): void {
  for (const [name, place] of repeated) {
    if (used.includes(name)) throw new InputError(`two columns are named "${name}". Rename one`, place);
  }
}

const LISTED_LINES = 5;

/** A note on lines that gave no row, unless there are none. */
export function leftOut(why: string, lines: readonly number[]): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > LISTED_LINES ? ` and ${formatCount(lines.length - LISTED_LINES)} more` : '';
  return [`Left out ${why}: ${lines.length > 1 ? 'lines' : 'line'} ${lines.slice(0, LISTED_LINES).join(', ')}${more}`];
}

export const noSuchColumn = ({ file, columns }: Table, name: string): InputError =>
  new InputError(`has no column "${name}". Its columns are ${quoteSome(columns)}`, { file });
