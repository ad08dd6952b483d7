import { importCorpus } from '.';
import type { Columns } from './columns';
import { filesToReplace } from './corpus-writer';
import { understandTable, type TableSource } from './from-table';

interface TablePreview {
  columns: readonly string[];
  roles: Columns;
  rows: number;
}

export const importJobs = {
  importCorpus,
  filesToReplace,

  async previewTable(source: TableSource): Promise<TablePreview> {
    const { columns, roles, rows } = await understandTable(source);
    return { columns, roles, rows: rows.length };
  },
};
