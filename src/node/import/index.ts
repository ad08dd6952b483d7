import type { Changes } from '../../core/capture/request';
import { executionRecordSchema, trainingItemSchema, type ExecutionRecord } from '../../core/corpus/record';
import { InputError, namedAt, validate } from '../../core/errors';
import { plural } from '../../core/format';
import type { Task } from '../../core/task';
import { readRecords } from '../corpus/records';
import { CoverageLoader, toProfile, type Coverage, type CoverageOptions } from '../coverage';
import type { Columns } from './columns';
import { CorpusWriter, existingFiles, filesToReplace } from './corpus-writer';
import { Notes, type Draft, type DraftExecution } from './draft';
import { fromFolders, type FolderSource } from './from-folders';
import { fromJUnit, type JUnitSource } from './from-junit';
import { fromTable, type TableSource } from './from-table';

export type ImportSource = TableSource | JUnitSource | FolderSource;

export type ImportRequest = ImportSource &
  Pick<CoverageOptions, 'map' | 'root'> & {
    out: string;
    /** Consent to replace the executions of a corpus that has some. */
    replace?: boolean;
  };

export interface ImportResult {
  executions: number;
  withCoverage: number;
  knownFailures: number;
  predictions: number;
  training: number;
  /** How a table's columns were understood. */
  columns?: Columns;
  /** The names of the corpus's files that were replaced. */
  replaced: string[];
  changes?: Changes;
  notes: string[];
}

const draftFrom = (request: ImportRequest, notes: Notes): Promise<Draft> =>
  'table' in request
    ? fromTable(request, notes)
    : 'junit' in request
      ? fromJUnit(request, notes)
      : fromFolders(request, notes);

/** A corpus whose embeddings differ in length cannot be opened, and a retrained model's may. */
async function trainingDimensions({ training }: Draft, kept: string[]): Promise<number | undefined> {
  if (training) return training[0].embedding?.length;
  for (const file of kept)
    for await (const [item] of readRecords(file, trainingItemSchema)) return item.embedding?.length;
  return undefined;
}

async function coverageOf({ coverageFiles = [], place }: DraftExecution, loader: CoverageLoader): Promise<Coverage[]> {
  try {
    return await Promise.all(coverageFiles.map((file) => loader.read(file)));
  } catch (error) {
    throw namedAt(place, error);
  }
}

/** Makes a corpus from files that exist. If anything is wrong with them, the corpus is left as it was. */
export async function importCorpus(request: ImportRequest, task: Task = {}): Promise<ImportResult> {
  const existing = await existingFiles(request.out);
  const replaced = await filesToReplace(request);
  if (replaced.length > 0 && !request.replace) {
    const cause = `already has ${replaced.join(', ')}. Add --replace to replace that and keep the reviews and settings`;
    throw new InputError(cause, { file: request.out });
  }
  const notes = new Notes();
  task.progress?.({ message: 'Reading' });
  const draft = await draftFrom(request, notes);
  const dimensions = await trainingDimensions(draft, existing.training);
  if (!draft.training && existing.training.length > 0) notes.add("The corpus's training file is kept");
  const loader = new CoverageLoader(request);
  const writer = new CorpusWriter(request.out, existing);
  const counts = { executions: 0, withCoverage: 0, knownFailures: 0, predictions: 0 };

  async function* records(): AsyncGenerator<ExecutionRecord> {
    for (const execution of draft.executions) {
      task.signal?.throwIfAborted();
      const { place } = execution;
      const record = validate(executionRecordSchema, execution.record, place);
      if (record.embedding && dimensions !== undefined && record.embedding.length !== dimensions) {
        const cause = `the embedding has ${record.embedding.length} values, but those of the training file have ${dimensions}`;
        throw new InputError(`${cause}. Give a training table (--training) with embeddings from the same model`, place);
      }
      await writer.takeIn(record, 'input', place);
      await writer.takeIn(record, 'output', place);
      const reports = await coverageOf(execution, loader);
      for (const warning of reports.flatMap(({ warnings }) => warnings)) notes.add(warning);
      if (reports.length > 0) {
        const covered = toProfile(...reports);
        record.profile = record.profile ? Object.assign(record.profile, covered) : covered;
      }
      if (record.profile) counts.withCoverage++;
      if (record.knownFailure) counts.knownFailures++;
      if (record.prediction) counts.predictions++;
      if (++counts.executions % 100 === 0)
        task.progress?.({ message: `Imported ${plural(counts.executions, 'execution')}` });
      yield record;
    }
  }
  const changes = await writer.write(records(), draft.training);
  return {
    ...counts,
    training: draft.training?.length ?? 0,
    columns: draft.columns,
    replaced,
    changes,
    notes: [...notes.all],
  };
}
