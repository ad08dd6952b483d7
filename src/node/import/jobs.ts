import { importCorpus } from '.';
import { readMappedTable } from './columns';
import { ROLES } from './roles';

export const importJobs = {
  importCorpus,

  /** Each column of a table, with the role that it would take unaided. */
  async tableColumns({ table }: { table: string }): Promise<{ name: string; role?: string }[]> {
    const { columns, roles } = await readMappedTable(table, ROLES);
    const roleOf = new Map(Object.entries(roles).flatMap(([role, names]) => names.map((name) => [name, role])));
    return columns.map((name) => ({ name, role: roleOf.get(name) }));
  },
};
