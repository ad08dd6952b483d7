import { InputError, type Place } from '../../../core/errors';

export interface Row {
  /** Text from CSV, any value from JSON. */
  readonly cells: Record<string, unknown>;
  readonly place: Place;
}

export interface Table {
  readonly file: string;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** Of a CSV file. */
  readonly delimiter?: string;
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

export function quoteSome(names: readonly string[], most = 12): string {
  const shown = names.slice(0, most).map((name) => `"${name.slice(0, 80)}"`);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

export const noSuchColumn = ({ file, columns }: Table, name: string): InputError =>
  new InputError(`has no column "${name}". Its columns are ${quoteSome(columns)}`, { file });
