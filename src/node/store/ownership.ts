import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { shardOf, shardSuffix, type Shard } from '../../core/base/shard';
import type { ExecutionRecord } from '../../core/corpus/record';
import { digestOf } from '../files/files';
import { hasOurAttributes } from './git-files';
import { EXECUTIONS_FILE, filesIfAny, TRAINING_FILE } from './layout';
import { readNotes, readPrevious, type PartNote } from './part-notes';
import { readSettings } from './settings-file';

const OUR_NAME = /^executions(-\d+-of-\d+)?\.jsonl(\.gz)?$/i;

const CAPTURED_FIELDS = new Set<string>([
  ...(['id', 'inputText', 'input', 'inputLanguage', 'outputText', 'output', 'outputLanguage'] as const),
  ...(['exitCode', 'signal', 'timedOut', 'stderr', 'prediction', 'embedding', 'profile'] as const),
] satisfies (keyof ExecutionRecord)[]);

/** Whether a record is as a capture writes it, so that another capture makes all of it anew. */
export const looksCaptured = (record: ExecutionRecord): boolean =>
  (record.exitCode ?? record.signal ?? record.timedOut) !== undefined &&
  Object.entries(record).every(([field, value]) => value === undefined || CAPTURED_FIELDS.has(field));

/** A folder's files, by what a capture or an import may do to them. All are paths. */
export interface Survey {
  /** Whether it was captured or imported, or its settings say how to capture it. */
  isOurCorpus: boolean;
  /** The committed executions files that give way. A shard replaces its own alone. */
  replaced: string[];
  /** The training files, which give way only to new ones. */
  training: string[];
  /** Those of the above that CARIAL cannot tell it wrote. Each must be set aside before it is replaced. */
  originals: string[];
  /** The user's own shards, which are never touched. */
  kept: string[];
  note: PartNote;
}

async function isAllCaptured(file: string): Promise<boolean> {
  try {
    for await (const [record] of readPrevious([file])) if (!looksCaptured(record)) return false;
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function filesOfShard(files: string[], shard: Shard): string[] {
  const stranger = files.find((file) => !path.basename(file).includes(`-of-${shard.count}.`));
  if (stranger === undefined) return files.filter((file) => path.basename(file).includes(`${shardSuffix(shard)}.`));
  throw new InputError(
    `it is not one of ${shard.count} shards, so its executions would be doubled. Capture into another folder, or with no shard`,
    { file: stranger },
  );
}

/** `name` is that of the executions file which is about to be written. */
export async function surveyCorpus(corpus: string, name: string, shard?: Shard): Promise<Survey> {
  const [all, training] = [await filesIfAny(corpus, EXECUTIONS_FILE), await filesIfAny(corpus, TRAINING_FILE)];
  const withOurNames = all.filter((file) => OUR_NAME.test(path.basename(file)));
  const inReach = shard ? filesOfShard(withOurNames, shard) : withOurNames;
  const note = readNotes(corpus, inReach, shard);
  const { command, function: target } = (await readSettings(corpus)).capture ?? {};
  const isOurCorpus = Boolean(command ?? target) || hasOurAttributes(corpus) || Object.keys(note.digests).length > 0;

  const unproven: string[] = [];
  for (const file of [...inReach, ...training]) {
    const digest = note.digests[path.basename(file)];
    if (digest && digest === (await digestOf(file))) continue;
    if (!isOurCorpus || training.includes(file) || !(await isAllCaptured(file))) unproven.push(file);
  }
  // Beside a file of ours, another is one more shard of the user's.
  const hasOurs = inReach.some((file) => !unproven.includes(file));
  const isBeside = (file: string): boolean =>
    hasOurs && unproven.includes(file) && !shardOf(file) && path.basename(file).toLowerCase() !== name;
  const kept = all.filter((file) => !withOurNames.includes(file) || isBeside(file));
  const replaced = inReach.filter((file) => !kept.includes(file));
  return { isOurCorpus, replaced, training, originals: unproven.filter((file) => !kept.includes(file)), kept, note };
}

export const HOW_TO_HAND_OVER = 'join its lines to executions.jsonl to have them replaced';

/** The executions in the user's own shards. They stay in the corpus, so they must be readable and keep their ids. */
export class KeptExecutions {
  private constructor(private readonly fileOf: Map<string, string>) {}

  static async read({ kept }: Survey): Promise<KeptExecutions> {
    const fileOf = new Map<string, string>();
    try {
      for await (const [{ id }, { file }] of readPrevious(kept)) fileOf.set(id, file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `${error.message}. By its name, that file is part of the corpus: move it, or use another folder`,
      );
    }
    return new KeptExecutions(fileOf);
  }

  has(id: string): boolean {
    return this.fileOf.has(id);
  }

  refuseDouble(id: string): void {
    if (!this.has(id)) return;
    throw new InputError(
      `it has an execution "${id}" too, and CARIAL replaces only what it wrote. Move that file away, or ${HOW_TO_HAND_OVER}`,
      { file: this.fileOf.get(id)! },
    );
  }
}
