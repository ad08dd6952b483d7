import { realpath } from 'node:fs/promises';
import { getOrAdd } from '../../core/base/collections';
import { describePlace, InputError, namedAt, type Place } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import { assembleCorpus, type Corpus, type Crash, type Execution } from '../../core/corpus/corpus';
import { modelledCost } from '../../core/corpus/cost';
import {
  executionRecordSchema,
  trainingItemSchema,
  type ExecutionRecord,
  type TrainingItem,
} from '../../core/corpus/record';
import { crashCause, groupCrashes } from '../../core/crashes/crashes';
import type { Settings } from '../../core/settings/settings';
import { withMessagesBlanked } from '../credentials/screen';
import { readRecords } from '../files/lines';
import { contentOf, resolveInCorpus, TextStore } from './content';
import { EXECUTIONS_FILE, filesMatching } from './layout';
import { readNotes } from './part-notes';
import { ProfileIndexer } from './profiles';
import { describeLacking, lackingExecutions, readWithheld, trainingFiles } from './withheld';

const PROGRESS_EVERY = 2000;
const CRASHED = -1;

export interface ReadOptions extends Task {
  /** Keep no input or output, and so keep matching executions apart, instead of counting one as many. */
  profilesOnly?: boolean;
  /** Told of each execution whose input, output or coverage is in a file of its own. */
  onFileNamed?(): void;
}

type GrowingExecution = { -readonly [Field in keyof Execution]: Execution[Field] } & { copies: string[] };

type ProfileReader = (record: ExecutionRecord, place: Place) => Promise<Record<string, number>>;

/** For executions that name a coverage file. Most corpora have none, and start sooner without the readers. */
async function profileReader(root: string): Promise<ProfileReader> {
  const { CoverageLoader, toProfile } = await import('../coverage/loader');
  const loader = new CoverageLoader({ root });
  return async ({ profile, coverage }, place) => {
    if (profile) throw new InputError('give "profile" or "coverage", not both', place);
    const file = resolveInCorpus(root, coverage!, place);
    try {
      return toProfile(await loader.read(file));
    } catch (error) {
      throw namedAt(place, error);
    }
  };
}

/** The same for executions that match in input, output and prediction. */
function copyKey({ input, output, prediction }: Execution): string {
  const probabilities = Object.entries(prediction?.probabilities ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  return `${input!.hash} ${output?.hash} ${prediction ? JSON.stringify([prediction.label, probabilities]) : ''}`;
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
  const indexOf = new Map<string, number>();
  /** In the order of `indexOf`. */
  const places: Place[] = [];
  const executions: GrowingExecution[] = [];
  const originals = new Map<string, number>();
  const texts = new TextStore();
  const costs: number[] = [];
  const crashes: (Crash & { cause: string })[] = [];
  const profiles = new ProfileIndexer();
  let readProfile: ProfileReader | undefined;
  const checkEmbedding = embeddingCheck();

  const committed = files.map((file) => readRecords(file, executionRecordSchema, profiles.shortcut));
  const withheld = readWithheld(folder, readNotes(folder, files), executionRecordSchema, profiles.shortcut);
  for (const source of [...committed, withheld]) {
    for await (const [stored, place] of source) {
      const record = withMessagesBlanked(stored);
      const { id, prediction, embedding, knownFailure } = record;
      if (indexOf.has(id)) {
        if (source === withheld) continue;
        const earlier = describePlace(places[[...indexOf.keys()].indexOf(id)]);
        throw new InputError(`the id "${id}" is repeated: it is also at ${earlier}`, place);
      }
      places.push(place);
      if (places.length % PROGRESS_EVERY === 0) {
        options.signal?.throwIfAborted();
        options.progress?.({ message: `Read ${plural(places.length, 'execution')}` });
      }

      if ((record.input ?? record.output ?? record.coverage) !== undefined) options.onFileNamed?.();
      const input = options.profilesOnly ? undefined : contentOf(record, 'input', root, place);
      const output = options.profilesOnly ? undefined : contentOf(record, 'output', root, place);
      const cause = crashCause(record, settings.capture?.normalExitCodes);
      if (cause !== undefined) {
        indexOf.set(id, CRASHED);
        crashes.push({ id, input: texts.keep(input), output: texts.keep(output), stderr: record.stderr, cause });
        continue;
      }

      checkEmbedding(embedding, place);
      const execution: GrowingExecution = { id, copies: [], input, output, prediction, embedding, knownFailure };
      const original = input ? getOrAdd(originals, copyKey(execution), () => executions.length) : executions.length;
      indexOf.set(id, original);
      if (original < executions.length) {
        executions[original].copies.push(id);
        executions[original].knownFailure ??= knownFailure;
        continue;
      }
      execution.input = texts.keep(input);
      execution.output = texts.keep(output);
      executions.push(execution);
      costs.push(record.cost ?? (prediction ? 1 : modelledCost(output, settings.cost)));
      if (record.coverage === undefined) profiles.add(record.profile ?? {}, place);
      else profiles.add(await (readProfile ??= await profileReader(root))(record, place), place);
    }
  }
  if (places.length === 0) {
    const lacking = await lackingExecutions(folder);
    const cause = lacking > 0 ? describeLacking(lacking) : 'it has no executions';
    throw new InputError(`the corpus is empty: ${cause}`, { file: files[0] });
  }

  const training: TrainingItem[] = [];
  for (const file of await trainingFiles(folder)) {
    for await (const [item, place] of readRecords(file, trainingItemSchema)) {
      checkEmbedding(item.embedding, place);
      training.push(item);
    }
  }
  for (const { id } of crashes) indexOf.delete(id);
  return assembleCorpus(
    {
      executions,
      costs: Float64Array.from(costs),
      ...profiles.build(),
      crashGroups: groupCrashes(crashes),
      training,
    },
    indexOf,
  );
}
