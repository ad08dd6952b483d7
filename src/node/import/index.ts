import { realpathSync } from 'node:fs';
import path from 'node:path';
import { InputError, namedAt, validate } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import { executionRecordSchema, trainingItemSchema, type ExecutionRecord } from '../../core/corpus/record';
import type { ImportResult } from '../../protocol/import';
import { CoverageLoader, toProfile, type Coverage, type CoverageOptions } from '../coverage/loader';
import { readRecords } from '../files/lines';
import { trainingFiles } from '../store/withheld';
import { CorpusWriter, outgoingFiles } from './corpus-writer';
import { folderSource, type FolderSource } from './from-folders';
import { junitSource, type JUnitSource } from './from-junit';
import { tableSource, type TableSource } from './from-table';
import { isFile } from './list-files';
import { Notes, type Draft, type DraftExecution, type SourceKind } from './table/draft';

export type ImportSource = TableSource | JUnitSource | FolderSource;

export type ImportRequest = ImportSource &
  Pick<CoverageOptions, 'map' | 'root'> & {
    out: string;
    /** Consent to replace the executions of a corpus that has some. */
    replace?: boolean;
  };

const SOURCES: SourceKind[] = [tableSource, folderSource, junitSource];

export const importSources = (): Omit<SourceKind, 'read'>[] => SOURCES.map(({ read, ...kind }) => kind);

const kindOf = (request: ImportRequest): SourceKind => SOURCES.find(({ main }) => main.key in request)!;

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

/** A source must neither be replaced, nor stay where it would be read as a shard beside what was made of it. */
function refuseOwnSource(request: ImportRequest, corpusFiles: readonly string[]): void {
  // A link, or another case, may name the same file.
  const taken = corpusFiles.filter(isFile).map((file) => realpathSync.native(file));
  const { main, others } = kindOf(request);
  const sources = [main, ...others].flatMap(({ key }) => Reflect.get(request, key) as string | string[] | undefined);
  const file = sources.find(
    (source) => source !== undefined && isFile(source) && taken.includes(realpathSync.native(source)),
  );
  if (file === undefined) return;
  throw new InputError(
    'by its name and place it is part of the corpus that would be made from it. Rename it, or import into another folder',
    { file },
  );
}

async function importWith(writer: CorpusWriter, request: ImportRequest, task: Task): Promise<ImportResult> {
  const { survey } = writer;
  const outgoing = outgoingFiles(survey, 'table' in request ? request : {});
  refuseOwnSource(request, [...outgoing, ...survey.kept]);
  const replaced = outgoing.map((file) => path.basename(file));
  if (replaced.length > 0 && !request.replace) {
    const cause = `already has ${replaced.join(', ')}. Choose to replace that (--replace), which keeps the reviews and settings`;
    throw new InputError(cause, { file: request.out });
  }
  const notes = new Notes();
  task.progress?.({ message: 'Reading' });
  const draft = await kindOf(request).read(request as never, notes);
  const dimensions = await trainingDimensions(draft, await trainingFiles(request.out));
  if (!draft.training && survey.training.length > 0) notes.add("The corpus's training file is kept");
  const loader = new CoverageLoader(request);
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
  const written = await writer.write(records(), draft.training);
  return {
    ...counts,
    ...written,
    training: draft.training?.length ?? 0,
    columns: draft.columns,
    replaced,
    notes: [...notes.all, ...written.notes],
  };
}

/** Makes a corpus from files that exist. If anything is wrong with them, the corpus is left as it was. */
export const importCorpus = (request: ImportRequest, task: Task = {}): Promise<ImportResult> =>
  CorpusWriter.lend(request.out, task, (writer) => importWith(writer, request, task));
