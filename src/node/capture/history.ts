import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Changes } from '../../core/capture/request';
import { shardSuffix, type Shard } from '../../core/capture/shard';
import { crashCause } from '../../core/corpus/crashes';
import type { ExecutionRecord } from '../../core/corpus/record';
import type { Place } from '../../core/errors';
import type { Task } from '../../core/task';
import { contentOf } from '../corpus/content';
import { HISTORY_FOLDER } from '../corpus/layout';
import { writeJsonLines } from '../files';
import { readPrevious } from './previous';

/** New executions that are about to take the place of a corpus's files. */
export interface Replacement extends Task {
  corpus: string;
  shard?: Shard;
  replaced: readonly string[];
  settings: { normalExitCodes?: number[] };
  journal: { read(id: string): { record: ExecutionRecord } };
}

/** One more than the highest so far. Shards number their own files, which differ in suffix. */
function nextFile({ corpus, shard }: Replacement): string {
  const folder = path.join(corpus, HISTORY_FOLDER);
  const numbers = (existsSync(folder) ? readdirSync(folder) : []).map((name) =>
    Number(/^capture-(\d+)/.exec(name)?.[1] ?? 0),
  );
  return path.join(folder, `capture-${Math.max(0, ...numbers) + 1}${shardSuffix(shard)}.jsonl.gz`);
}

/** Saves, in a new file, each execution that the capture is about to change or drop. */
export async function keepHistory(capture: Replacement, ids: readonly string[]): Promise<Changes> {
  const { corpus, journal, settings } = capture;
  const staying = new Set(ids);
  const changes = { added: ids.length, changed: 0, removed: 0 };
  const contentKey = (record: ExecutionRecord, place: Place): string =>
    JSON.stringify([
      contentOf(record, 'input', corpus, place)?.hash,
      contentOf(record, 'output', corpus, place)?.hash,
      record.prediction?.label,
      crashCause(record, settings.normalExitCodes),
    ]);

  async function* replaced(): AsyncGenerator<ExecutionRecord> {
    for await (const [old, place] of readPrevious(capture.replaced)) {
      capture.signal?.throwIfAborted();
      const stays = staying.has(old.id);
      if (stays) changes.added--;
      if (stays && contentKey(old, place) === contentKey(journal.read(old.id).record, place)) continue;
      changes[stays ? 'changed' : 'removed']++;
      yield { ...old, profile: undefined };
    }
  }

  const records = replaced();
  const first = await records.next();
  if (first.done) return changes;
  async function* all(): AsyncGenerator<ExecutionRecord> {
    yield first.value;
    yield* records;
  }
  await writeJsonLines(nextFile(capture), all());
  return changes;
}
