import { capture } from '../capture/capture';
import { guessPreset, PRESETS } from '../capture/presets';
import { weightLogJobs } from '../checks/training';
import { importCorpus, importSources } from '../import';
import { filesToReplace } from '../import/corpus-writer';
import { understandTable, type TableSource } from '../import/from-table';
import { firstLines, type Table } from '../import/table';
import type { Columns } from '../import/table/columns';
import { reportFormats } from '../report';

const captureJobs = {
  capture,

  guessPreset: ({ command, cwd }: { command: string[]; cwd: string }): string => guessPreset(command, cwd),

  presets: (): { name: string; description: string; options: string[] }[] =>
    Object.entries(PRESETS).map(([name, { description, options }]) => ({
      name,
      description,
      options: Object.keys(options ?? {}),
    })),
};

interface TablePreview extends Pick<Table, 'headerRow' | 'quotes' | 'notes'> {
  columns: readonly string[];
  roles: Columns;
  rows: number;
  isClassifier: boolean;
}

const importJobs = {
  importSources,
  importCorpus,
  filesToReplace,
  firstLines,

  async previewTable(source: TableSource): Promise<TablePreview> {
    const { columns, roles, rows, headerRow, quotes, notes, isClassifier } = await understandTable(source);
    return { columns, roles, rows: rows.length, headerRow, quotes, notes, isClassifier };
  },
};

/** Work that needs no open corpus, since it makes one. Each job is `(params, task)`, with plain data in and out. */
export const jobs = { ...captureJobs, ...importJobs, ...weightLogJobs, reportFormats };
