import path from 'node:path';
import type { ExecutionRecord } from '../../core/corpus/record';
import { isAbsolute } from '../../core/coverage/paths';
import { isRecord } from '../../core/is-record';
import { InputError } from '../../core/errors';
import { checkIds, readMappedTable, unusedColumns, type ColumnChoices, type MappedTable } from './columns';
import type { Draft, DraftExecution, Notes } from './draft';
import { isFile } from './list-files';
import { readPredictions, settlePredictionRoles, type PredictionOptions } from './predictions';
import { readEmbeddings } from './predictions/embeddings';
import { ROLES } from './roles';
import type { Row } from './table';
import { amountAt, cellError, idAt, isBlank, nameOf, structureAt, textOf } from './table/cells';
import { quoteSome } from './table/table';

export interface TableSource extends PredictionOptions {
  table: string;
  columns?: ColumnChoices;
  /** Where the paths in the table start. By default, beside the table. */
  base?: string;
}

/** How spreadsheets and data frames say that there was no signal or no failure. */
const NOTHING = /^(false|no|none|null|nan|n\/?a|-|0(\.0)?)$/i;

type Locate = (named: string) => string;

/** A column that is merely called "input" or "output" holds text, unless every cell is the path of a file. */
function settleTextOrFile({ rows, roles, chosen }: MappedTable, side: 'input' | 'output', locate: Locate): void {
  const fileRole = `${side}-file` as const;
  const [column] = roles[side] ?? [];
  if (column === undefined) return;
  if (roles[fileRole]) {
    delete roles[
      fileRole in chosen || (!(side in chosen) && /^(image|img)/i.test(roles[fileRole][0])) ? side : fileRole
    ];
    return;
  }
  const named = (name = ''): boolean => !isAbsolute(name) && isFile(locate(name));
  if (side in chosen || fileRole in chosen || !rows.every(({ cells }) => named(nameOf(cells[column])))) return;
  roles[fileRole] = roles[side];
  delete roles[side];
}

/** Without a column of ids, the input's path or a data frame's index serves if it can, and else the row's number. */
function idsOf(table: MappedTable): string[] {
  const { rows, roles, chosen, columns } = table;
  const namesIn = (column: string): (string | undefined)[] => rows.map((row) => idAt(row, column));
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

function profileAt(row: Row, column: string): Record<string, number> {
  const profile = structureAt(row, column);
  if (isRecord(profile) && Object.values(profile).every(Number.isFinite)) return profile as Record<string, number>;
  throw cellError(row, column, 'is not an object of counts');
}

function flagAt(row: Row, column: string): boolean {
  const word = nameOf(row.cells[column])!;
  if (!/^(true|yes|1|false|no|0)$/i.test(word)) throw cellError(row, column, 'is neither true nor false');
  return /^[ty1]/i.test(word);
}

function draftOf(row: Row, id: string, { roles, delimiter }: MappedTable, locate: Locate): DraftExecution {
  const { cells, place } = row;
  const read = <T>([column]: string[] = [], convert: (column: string) => T): T | undefined =>
    isBlank(column === undefined ? undefined : cells[column]) ? undefined : convert(column);
  const name = (column: string): string => nameOf(cells[column])!;
  const file = (column: string): string => locate(name(column));
  // Blank text is still an input or an output.
  const text = ([column]: string[] = []): string | undefined =>
    column === undefined || (cells[column] ?? null) === null ? undefined : textOf(cells[column]);
  const amount = (column: string): number => amountAt(row, column, delimiter);
  const unlessNothing = (column: string): string | undefined => (NOTHING.test(name(column)) ? undefined : name(column));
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
    signal: read(roles.signal, unlessNothing),
    timedOut: read(roles['timed-out'], (column) => flagAt(row, column)),
    stderr: text(roles.stderr) || undefined,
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
  const table = await readMappedTable(source.table, ROLES, source.columns);
  settleTextOrFile(table, 'input', locator(source));
  settleTextOrFile(table, 'output', locator(source));
  return { ...table, isClassifier: settlePredictionRoles(table, source) };
}

/** A spreadsheet's last row may add up the others. */
function refuseTotal({ rows, roles }: MappedTable): void {
  const { cells, place } = rows.at(-1)!;
  const isTotal = /^(grand )?(total|sum)s?:?$/i.test(nameOf(Object.values(cells)[0]) ?? '');
  if (isTotal && isBlank(cells[(roles.output ?? roles['output-file'] ?? roles.label)?.[0] ?? ''])) {
    throw new InputError('the row is a total, not an execution. Remove it', place);
  }
}

export async function fromTable(source: TableSource, notes: Notes): Promise<Draft> {
  const table = await understandTable(source);
  const { roles, rows, file, isClassifier } = table;
  const locate = locator(source);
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
  const ids = idsOf(table);
  const embeddings = await readEmbeddings(table, source.embeddings);
  const { predictions, training } = isClassifier ? await readPredictions(table, source, notes) : {};
  notes.list('Not used', 'column', unusedColumns(table));
  function* executions(): Generator<DraftExecution> {
    for (const [i, row] of rows.entries()) {
      const draft = draftOf(row, ids[i], table, locate);
      Object.assign(draft.record, { prediction: predictions?.[i], embedding: embeddings?.[i] });
      yield draft;
    }
  }
  return { executions: executions(), training, columns: roles };
}
