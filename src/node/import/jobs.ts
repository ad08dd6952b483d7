import { importCorpus } from '.';
import type { Columns } from './columns';
import { filesToReplace } from './corpus-writer';
import { understandTable, type TableSource } from './from-table';
import { firstLines, type Table } from './table';

interface TablePreview extends Pick<Table, 'headerRow' | 'quotes' | 'notes'> {
  columns: readonly string[];
  roles: Columns;
  rows: number;
  isClassifier: boolean;
}

export const importJobs = {
  importCorpus,
  filesToReplace,
  firstLines,

  async previewTable(source: TableSource): Promise<TablePreview> {
    const { columns, roles, rows, headerRow, quotes, notes, isClassifier } = await understandTable(source);
    return { columns, roles, rows: rows.length, headerRow, quotes, notes, isClassifier };
  },
};
