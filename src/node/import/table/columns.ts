import { InputError, lookUp } from '../../../core/base/errors';
import { SPREAD_PREFIXES, type Columns, type Role, type RoleNames } from '../../../protocol/import';
import { findColumn, noSuchColumn, readTable, type Table } from '.';
import { liftField } from './json';
import type { TableFile } from './table';
import { suitsRole } from './vague-names';

/** What the user named for each role. An empty name says that the table has no such column. */
export type ColumnChoices = Partial<Record<Role, string>>;

export interface MappedTable extends Table {
  readonly roles: Columns;
  readonly chosen: ColumnChoices;
}

export async function readMappedTable(
  source: TableFile,
  known: RoleNames,
  chosen: ColumnChoices = {},
): Promise<MappedTable> {
  for (const role in chosen) lookUp(known, role, 'kind of column');
  const chosenNames = Object.values(chosen).flatMap((name) => [name, ...name.split(',')]);
  const table = await readTable(source, { usual: Object.values(known).flat(), chosen: chosenNames });
  const roles: Columns = {};
  for (const [role, name] of Object.entries(chosen) as [Role, string][]) {
    if (name) roles[role] = namedColumns(table, role, name);
  }
  for (const [role, names] of Object.entries(known) as [Role, string[]][]) {
    if (role in chosen) continue;
    const free = unusedColumns({ ...table, roles });
    const suits = (column?: string): boolean => column !== undefined && suitsRole(table, role, column);
    const single = names.map((name) => findColumn(free, [name])).find(suits);
    const spread = free.filter((column) => SPREAD_PREFIXES[role]?.test(column));
    if (single !== undefined) roles[role] = [single];
    else if (spread.length > 1 && suits(spread[0])) roles[role] = spread;
  }
  return { ...table, roles, chosen };
}

export function unusedColumns({ columns, roles }: Pick<MappedTable, 'columns' | 'roles'>): string[] {
  const used = new Set(Object.values(roles).flat());
  return columns.filter((column) => !used.has(column));
}

function namedColumns(table: Table, role: Role, name: string): string[] {
  const single = table.columns.includes(name) ? name : undefined;
  if (single !== undefined || !SPREAD_PREFIXES[role]) return [single ?? oneColumn(table, name)];
  if (!name.endsWith('*')) return name.split(',').map((part) => oneColumn(table, part.trim()));
  const prefix = name.slice(0, -1).toLowerCase();
  const columns = table.columns.filter((column) => column.toLowerCase().startsWith(prefix));
  if (columns.length === 0) throw noSuchColumn(table, name);
  return columns;
}

/** In JSON, `a.b` names a field inside another, which is lifted into a column of its own. */
function oneColumn(table: Table, name: string): string {
  const column = findColumn(table.columns, [name]);
  if (column !== undefined) return column;
  for (const row of table.rows) liftField(row, name);
  if (table.rows.every(({ cells }) => cells[name] === undefined)) throw noSuchColumn(table, name);
  return name;
}

/** Each row's value of an id, refusing one that is missing or repeated. */
export function checkIds({ rows }: Table, ids: readonly (string | undefined)[], option: string): string[] {
  const lines = new Map<string, number | undefined>();
  return ids.map((id, i) => {
    const { place } = rows[i];
    if (id === undefined) throw new InputError('the row has no id', place);
    if (lines.has(id)) {
      const earlier = lines.get(id) ? `it is also on line ${lines.get(id)}. ` : '';
      throw new InputError(
        `the id "${id}" is repeated: ${earlier}To number the rows instead, choose no column of ids (${option} id=)`,
        place,
      );
    }
    lines.set(id, place.line);
    return id;
  });
}
