import { appendFileSync, closeSync, existsSync, fsyncSync, openSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Place } from '../../core/base/errors';
import { shardSuffix, type Shard } from '../../core/base/shard';
import type { Task } from '../../core/base/task';
import type { Content } from '../../core/corpus/corpus';
import { alikeWhenMasked } from '../../core/corpus/masks';
import { historyRecordSchema, type ExecutionRecord, type HistoryRecord } from '../../core/corpus/record';
import type { Changes } from '../../protocol/capture';
import type { Screen } from '../credentials/screen';
import { writeJsonLines } from '../files/files';
import { readRecords } from '../files/lines';
import { committedHistoryFiles, HISTORY_FILE, HISTORY_FOLDER, PRIVATE_FOLDER, privateTwin } from './layout';
import type { Survey } from './ownership';
import { readSettings } from './settings-file';
import type { StoredFiles } from './store-content';
import { readReplaced } from './withheld';

/** A record, and whether it must be kept from git. */
export type Sorted<T> = readonly [record: T, isPrivate: boolean];

/** Writes a JSON Lines file and, if any record is private, its private twin. Gives how many records each holds. */
export async function writeApart(
  file: string,
  twinFile: string,
  records: AsyncIterable<Sorted<unknown>>,
): Promise<{ committed: number; withheld: number }> {
  const counts = { committed: 0, withheld: 0 };
  let twin: number | undefined;
  async function* committed(): AsyncGenerator<unknown> {
    for await (const [record, isPrivate] of records) {
      counts[isPrivate ? 'withheld' : 'committed']++;
      if (isPrivate) appendFileSync((twin ??= openSync(twinFile, 'w')), `${JSON.stringify(record)}\n`);
      else yield record;
    }
    if (twin !== undefined) fsyncSync(twin);
  }
  try {
    await writeJsonLines(file, committed());
  } finally {
    if (twin !== undefined) closeSync(twin);
  }
  return counts;
}

const MASKED_AT_ONCE = 500;

const looseSchema = historyRecordSchema.loose();

/** New executions that are about to take the place of a corpus's files. */
export interface Succession extends Task {
  corpus: string;
  shard?: Shard;
  survey: Survey;
  screen: Screen;
  files: StoredFiles;
  ids: ReadonlySet<string>;
  recordOf(id: string): ExecutionRecord;
  /** Whether the corpus had an execution that is not on this machine. */
  wasLacking(id: string): boolean;
  /** The record as the history is to hold it. None if its execution is pruned. */
  sort(record: HistoryRecord): Sorted<HistoryRecord> | undefined;
}

/** One more than the highest so far, so that no other branch's private file becomes its twin. Shards number their own files, which differ in suffix. */
export function nextHistoryFile(corpus: string, shard?: Shard): string {
  const folder = path.join(corpus, HISTORY_FOLDER);
  const names = [folder, path.join(corpus, PRIVATE_FOLDER)].filter(existsSync).flatMap((one) => readdirSync(one));
  const numbers = names.map((name) => Number(/^capture-(\d+)/.exec(name)?.[1] ?? 0));
  return path.join(folder, `capture-${Math.max(0, ...numbers) + 1}${shardSuffix(shard)}.jsonl.gz`);
}

/** Each execution that is about to be changed or dropped, and the id of each new one. They are counted in `changes`. */
export async function* newHistory(succession: Succession, changes: Changes): AsyncGenerator<Sorted<HistoryRecord>> {
  const { corpus, screen, files, recordOf, sort } = succession;
  const added = new Set(succession.ids);
  const settings = await readSettings(corpus);
  const rewritten: { id: string; before?: Content; after?: Content }[] = [];
  const countRewritten = (): void => {
    changes.changed += alikeWhenMasked(settings, rewritten.splice(0)).filter((isAlike) => !isAlike).length;
  };
  const partsOf = (record: ExecutionRecord, place: Place): { output?: Content; rest: string } => ({
    output: files.contentOf(record, 'output', place),
    rest: JSON.stringify([
      files.contentOf(record, 'input', place)?.hash,
      record.prediction?.label,
      screen.causeOf(record),
    ]),
  });

  for await (const [old, place] of readReplaced(corpus, succession.survey)) {
    succession.signal?.throwIfAborted();
    if (added.delete(old.id)) {
      const [before, now] = [partsOf(old, place), partsOf(recordOf(old.id), place)];
      if (before.rest === now.rest && before.output?.hash === now.output?.hash) continue;
      // Noise is no change to the user, but the old output must be kept for its verdict to carry over.
      if (before.rest !== now.rest) changes.changed++;
      else rewritten.push({ id: old.id, before: before.output, after: now.output });
      if (rewritten.length === MASKED_AT_ONCE) countRewritten();
    } else {
      changes.removed++;
    }
    const sorted = sort({ ...old, profile: undefined });
    if (sorted) yield sorted;
  }
  countRewritten();
  for (const id of added) {
    if (succession.wasLacking(id)) continue;
    changes.added++;
    yield sort({ id, absent: true })!;
  }
}

/**
 * The history files that hold a record which is now pruned, is on the wrong side of git, or has a credential to blank,
 * each with what it and its private twin should hold. CARIAL compresses its own, so any other is the user's.
 */
export async function* outdatedHistory({
  corpus,
  shard,
  signal,
  sort,
}: Succession): AsyncGenerator<[file: string, records: AsyncIterable<Sorted<HistoryRecord>>]> {
  async function* recordsOf(file: string): AsyncGenerator<Sorted<HistoryRecord>> {
    for (const twin of [file, privateTwin(corpus, file)].filter(existsSync)) {
      for await (const [record] of readRecords(twin, looseSchema)) yield [record, twin !== file];
    }
  }
  async function* revised(file: string): AsyncGenerator<Sorted<HistoryRecord>> {
    for await (const [record] of recordsOf(file)) {
      const sorted = sort(record);
      if (sorted) yield sorted;
    }
  }
  const own = (await committedHistoryFiles(corpus)).filter(
    (file) => file.endsWith('.gz') && (!shard || HISTORY_FILE.exec(path.basename(file))![2] === shardSuffix(shard)),
  );
  for (const file of own) {
    for await (const [record, wasPrivate] of recordsOf(file)) {
      signal?.throwIfAborted();
      const sorted = sort(record);
      if (sorted?.[0] === record && sorted[1] === wasPrivate) continue;
      yield [file, revised(file)];
      break;
    }
  }
}
