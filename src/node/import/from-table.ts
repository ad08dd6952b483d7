import path from 'node:path';
import { isRecord } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { quoteSome } from '../../core/base/format';
import type { ExecutionRecord } from '../../core/corpus/record';
import { isAbsolute } from '../../core/coverage/paths';
import { ROLES, type Columns, type Reading } from '../../protocol/import';
import { isFile } from './list-files';
import { readPredictions, settlePredictionRoles, type PredictionOptions } from './predictions';
import { idsOfItems } from './predictions/item-ids';
import { readEmbeddings } from './predictions/npy';
import type { Row, Table } from './table';
import { amountAt, cellError, isBlank, nameAt, structureAt, textAt } from './table/cells';
import { checkIds, readMappedTable, unusedColumns, type ColumnChoices, type MappedTable } from './table/columns';
import type { Draft, DraftExecution, Notes, SourceKind } from './table/draft';
import { endingOf, noteUnusedEndings, NOTHING, settleSignalWords } from './table/endings';
import { refuseRepeated } from './table/table';

export interface TableSource extends PredictionOptions, Reading {
  table: string;
  columns?: ColumnChoices;
  /** Where the paths in the table start. By default, beside the table. */
  base?: string;
}

type Locate = (named: string) => string;

/** A column that is merely called "input" or "output" holds text, unless every cell is the path of a file. */
function settleTextOrFile({ rows, roles, chosen }: MappedTable, side: 'input' | 'output', locate: Locate): void {
  const fileRole = `${side}-file` as const;
  const [column] = roles[side] ?? [];
  if (column === undefined) return;
  const namesFile = (row: Row, at: string): boolean => isFile(locate(nameAt(row, at) ?? ''));
  const [fileColumn] = roles[fileRole] ?? [];
  if (fileColumn !== undefined) {
    // An image is what a model saw, and the text beside it a caption. But "image" may as well hold addresses.
    const isImage = /^(image|img)/i.test(fileColumn) && rows.some((row) => namesFile(row, fileColumn));
    delete roles[fileRole in chosen || (!(side in chosen) && isImage) ? side : fileRole];
    return;
  }
  const named = (row: Row): boolean => !isAbsolute(nameAt(row, column) ?? '') && namesFile(row, column);
  if (side in chosen || fileRole in chosen || !rows.every(named)) return;
  roles[fileRole] = roles[side];
  delete roles[side];
}

/** Without a column of ids, the input's path or a data frame's index serves if it can, and else the row's number. */
function idsOf(table: MappedTable): string[] {
  const { rows, roles, chosen, columns } = table;
  const namesIn = (column: string): (string | undefined)[] => rows.map((row) => nameAt(row, column));
  if (roles.id) return checkIds(table, namesIn(roles.id[0]), '--column');
  const index = columns.filter((column) => /^(unnamed: 0|index)$/i.test(column));
  for (const column of 'id' in chosen ? [] : [...(roles['input-file'] ?? []), ...index]) {
    const ids = namesIn(column).flatMap((id) => id?.replaceAll('\\', '/') ?? []);
    if (new Set(ids).size < rows.length) continue;
    roles.id = [column];
    return ids;
  }
  return rows.map((_, i) => String(i + 1));
}

/** Whether the ids only count the rows, as a data frame's index does, and so say nothing of what is in them. */
function areRowNumbers(ids: readonly string[], { roles, chosen }: MappedTable): boolean {
  if (!roles.id) return true;
  const isIndex = !chosen.id && /^(unnamed: 0|index|idx)$/i.test(roles.id[0]);
  return isIndex && [0, 1].some((first) => ids.every((id, i) => id === String(first + i)));
}

function profileAt(row: Row, column: string): Record<string, number> {
  const profile = structureAt(row, column);
  if (isRecord(profile) && Object.values(profile).every(Number.isFinite)) return profile as Record<string, number>;
  throw cellError(row, column, 'is not an object of counts');
}

function flagAt(row: Row, column: string): boolean {
  const word = nameAt(row, column)!;
  if (!/^(true|yes|1|false|no|0)$/i.test(word)) throw cellError(row, column, 'is neither true nor false');
  return /^[ty1]/i.test(word);
}

function draftOf(row: Row, id: string, { roles, delimiter }: MappedTable, locate: Locate): DraftExecution {
  const { cells, place } = row;
  const read = <T>([column]: string[] = [], convert: (column: string) => T): T | undefined =>
    isBlank(column === undefined ? undefined : cells[column]) ? undefined : convert(column);
  const name = (column: string): string => nameAt(row, column)!;
  const file = (column: string): string => locate(name(column));
  // Blank text is still an input or an output.
  const text = ([column]: string[] = []): string | undefined =>
    column === undefined ? undefined : textAt(row, column);
  const amount = (column: string): number => amountAt(row, column, delimiter);
  const unlessNothing = (column: string): string | undefined => (NOTHING.test(name(column)) ? undefined : name(column));
  const { signal, timedOut } = endingOf(read(roles.signal, name));
  const record: ExecutionRecord = {
    id,
    inputText: text(roles.input),
    input: read(roles['input-file'], file),
    outputText: text(roles.output),
    output: read(roles['output-file'], file),
    inputLanguage: read(roles['input-language'], name),
    outputLanguage: read(roles['output-language'], name),
    profile: read(roles.profile, (column) => profileAt(row, column)),
    cost: read(roles.cost, amount),
    exitCode: read(roles['exit-code'], amount),
    signal,
    timedOut: timedOut ?? read(roles['timed-out'], (column) => flagAt(row, column)),
    stderr: read(roles.stderr, (column) => textAt(row, column)),
    knownFailure: read(roles['known-failure'], unlessNothing),
  };
  return { record, place, coverageFiles: read(roles.coverage, (column) => [file(column)]) };
}

const locator =
  ({ base, table }: TableSource): Locate =>
  (named) =>
    path.resolve(base ?? path.dirname(table), named.replaceAll('\\', '/'));

/** Reads a table and decides what each column is for. */
export async function understandTable(source: TableSource): Promise<MappedTable & { isClassifier: boolean }> {
  const table = await readMappedTable({ ...source, file: source.table }, ROLES, source.columns);
  settleTextOrFile(table, 'input', locator(source));
  settleTextOrFile(table, 'output', locator(source));
  return { ...table, isClassifier: settlePredictionRoles(table, source) };
}

/** A spreadsheet's last row may add up the others. */
function refuseTotal({ rows, roles, columns }: MappedTable): void {
  const { cells, place } = rows.at(-1)!;
  const isTotal = /^(grand )?(total|sum)s?:?$/i.test(nameAt(rows.at(-1)!, columns[0]) ?? '');
  if (isTotal && isBlank(cells[(roles.output ?? roles['output-file'] ?? roles.label)?.[0] ?? ''])) {
    throw new InputError('the row is a total, not an execution. Remove it', place);
  }
}

async function fromTable(source: TableSource & { out: string }, notes: Notes): Promise<Draft> {
  const table = await understandTable(source);
  const { roles, rows, file, isClassifier } = table;
  const locate = locator(source);
  for (const note of table.notes) notes.add(note);
  refuseTotal(table);
  if (source.training && !isClassifier) throw new InputError('has no predictions to go with a training file', { file });
  if (!isClassifier && !roles.output && !roles['output-file']) {
    const advice = 'Choose one (--column output=NAME, output-file=NAME or label=NAME)';
    throw new InputError(`has no column of outputs or predictions among ${quoteSome(table.columns)}. ${advice}`, {
      file,
    });
  }
  if (!roles.input && !roles['input-file']) {
    notes.add('No column of inputs was found. Choose one (--column input=NAME or input-file=NAME)');
  }
  settleSignalWords(table, notes);
  let ids = idsOf(table);
  const embeddings = await readEmbeddings(table, source.embeddings);
  const { predictions, training } = isClassifier ? await readPredictions(table, source, notes) : {};
  refuseRepeated(table, Object.values(roles).flat());
  notes.list('Not used', 'column', unusedColumns(table));
  const lacksInput = (row: Row): boolean =>
    (roles.input ? textAt(row, roles.input[0]) : roles['input-file'] && nameAt(row, roles['input-file'][0])) ===
    undefined;
  if (predictions && areRowNumbers(ids, table) && rows.some(lacksInput)) {
    const items = rows.map((row, i) => ({
      id: ids[i],
      prediction: predictions[i],
      embedding: embeddings?.[i],
      hasInput: !lacksInput(row),
    }));
    ids = await idsOfItems(items, source.out, notes);
  }
  function* executions(): Generator<DraftExecution> {
    const normal: Row[] = [];
    for (const [i, row] of rows.entries()) {
      const draft = draftOf(row, ids[i], table, locate);
      Object.assign(draft.record, { prediction: predictions?.[i], embedding: embeddings?.[i] });
      const { exitCode, signal, timedOut } = draft.record;
      if (!exitCode && !signal && !timedOut) normal.push(row);
      yield draft;
    }
    if (!('signal' in table.chosen)) noteUnusedEndings(unusedColumns(table), normal, notes);
  }
  return { executions: executions(), training, columns: roles };
}

export const tableSource: SourceKind<TableSource> = {
  label: 'Table',
  detail: "CSV or JSON Lines: a program's inputs and outputs, or a classifier's predictions",
  main: { key: 'table', label: 'Choose the table', kind: 'file' },
  others: [
    { key: 'probabilities', label: 'Probabilities (.npy)', kind: 'file' },
    { key: 'embeddings', label: 'Embeddings (.npy)', kind: 'file' },
    { key: 'training', label: 'Training table', kind: 'file' },
    { key: 'trainingEmbeddings', label: 'Training embeddings (.npy)', kind: 'file' },
  ],
  isEncoded: true,
  read: fromTable,
};

interface TablePreview extends Pick<Table, 'headerRow' | 'quotes' | 'notes'> {
  columns: readonly string[];
  roles: Columns;
  rows: number;
  isClassifier: boolean;
}

export async function previewTable(source: TableSource): Promise<TablePreview> {
  const { columns, roles, rows, headerRow, quotes, notes, isClassifier } = await understandTable(source);
  return { columns, roles, rows: rows.length, headerRow, quotes, notes, isClassifier };
}
