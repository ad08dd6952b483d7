import { realpath } from 'node:fs/promises';
import { assembleCorpus, type Corpus, type Crash, type Execution } from '../../core/corpus/corpus';
import { modelledCost } from '../../core/corpus/cost';
import { crashCause, groupCrashes } from '../../core/corpus/crashes';
import {
  executionRecordSchema,
  trainingItemSchema,
  type ExecutionRecord,
  type TrainingItem,
} from '../../core/corpus/record';
import { describePlace, InputError, messageOf, type Place } from '../../core/errors';
import { plural } from '../../core/format';
import type { Settings } from '../../core/settings/settings';
import type { Task } from '../../core/task';
import { CoverageLoader, toProfile } from '../coverage';
import { contentOf, resolveInCorpus } from './content';
import { EXECUTIONS_FILE, filesMatching, TRAINING_FILE } from './layout';
import { ProfileIndexer } from './profiles';
import { readRecords } from './records';

const PROGRESS_EVERY = 2000;

export interface ReadOptions extends Task {
  /** Keep matching executions apart, instead of counting one as many. */
  keepCopies?: boolean;
  /** Told of each execution whose input, output or coverage is in a file of its own. */
  onFileNamed?(): void;
}

type GrowingExecution = Omit<Execution, 'copies' | 'knownFailure'> & { copies: string[]; knownFailure?: string };

function copyKey({ input, output, prediction }: GrowingExecution): string | undefined {
  if (!input) return undefined;
  const probabilities = Object.entries(prediction?.probabilities ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  return `${input.hash} ${output?.hash} ${prediction ? JSON.stringify([prediction.label, probabilities]) : ''}`;
}

async function profileOf(
  record: ExecutionRecord,
  loader: CoverageLoader,
  root: string,
  place: Place,
): Promise<Record<string, number>> {
  if (record.profile) throw new InputError('give "profile" or "coverage", not both', place);
  const file = resolveInCorpus(root, record.coverage!, place);
  try {
    return toProfile(await loader.read(file));
  } catch (error) {
    throw error instanceof InputError ? new InputError(messageOf(error), place) : error;
  }
}

/** Refuses an embedding whose length differs from the first one's. */
function embeddingCheck(): (embedding: readonly number[] | undefined, place: Place) => void {
  let first: { length: number; place: Place } | undefined;
  return (embedding, place) => {
    if (!embedding) return;
    first ??= { length: embedding.length, place };
    if (embedding.length === first.length) return;
    throw new InputError(
      `the embedding has ${embedding.length} values, but ${describePlace(first.place)} has ${first.length}`,
      place,
    );
  };
}

export async function readCorpus(folder: string, settings: Settings, options: ReadOptions = {}): Promise<Corpus> {
  const files = await filesMatching(folder, EXECUTIONS_FILE);
  if (files.length === 0)
    throw new InputError('not a corpus: it has no executions.jsonl or executions.jsonl.gz', { file: folder });
  const root = await realpath(folder);
  const places = new Map<string, Place>();
  const originals = new Map<string, GrowingExecution>();
  const executions: GrowingExecution[] = [];
  const costs: number[] = [];
  const crashes: (Crash & { cause: string })[] = [];
  const profiles = new ProfileIndexer();
  const loader = new CoverageLoader({ root });
  const checkEmbedding = embeddingCheck();

  for (const file of files) {
    for await (const [record, place] of readRecords(file, executionRecordSchema, profiles.shortcut)) {
      const { id, prediction, embedding, knownFailure } = record;
      const earlier = places.get(id);
      if (earlier) throw new InputError(`the id "${id}" is repeated: it is also at ${describePlace(earlier)}`, place);
      places.set(id, place);
      if (places.size % PROGRESS_EVERY === 0) {
        options.signal?.throwIfAborted();
        options.progress?.({ message: `Read ${plural(places.size, 'execution')}` });
      }

      if ((record.input ?? record.output ?? record.coverage) !== undefined) options.onFileNamed?.();
      const input = contentOf(record, 'input', root, place);
      const output = contentOf(record, 'output', root, place);
      const cause = crashCause(record, settings.capture?.normalExitCodes);
      if (cause !== undefined) {
        crashes.push({ id, input, output, stderr: record.stderr, cause });
        continue;
      }

      checkEmbedding(embedding, place);
      const execution: GrowingExecution = { id, copies: [], input, output, prediction, embedding, knownFailure };
      const key = options.keepCopies ? undefined : copyKey(execution);
      const original = key === undefined ? undefined : originals.get(key);
      if (original) {
        original.copies.push(id);
        original.knownFailure ??= knownFailure;
        continue;
      }
      if (key !== undefined) originals.set(key, execution);
      executions.push(execution);
      costs.push(record.cost ?? (prediction ? 1 : modelledCost(output, settings.cost)));
      profiles.add(
        record.coverage === undefined ? (record.profile ?? {}) : await profileOf(record, loader, root, place),
        place,
      );
    }
  }
  if (places.size === 0) throw new InputError('the corpus is empty: it has no executions', { file: files[0] });

  const training: TrainingItem[] = [];
  for (const file of await filesMatching(folder, TRAINING_FILE)) {
    for await (const [item, place] of readRecords(file, trainingItemSchema)) {
      checkEmbedding(item.embedding, place);
      training.push(item);
    }
  }
  return assembleCorpus({
    executions,
    costs: Float64Array.from(costs),
    ...profiles.build(),
    crashGroups: groupCrashes(crashes),
    training,
  });
}
