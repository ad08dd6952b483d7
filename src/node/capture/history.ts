import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Changes } from '../../core/capture/request';
import { shardSuffix } from '../../core/capture/shard';
import { crashCause } from '../../core/corpus/crashes';
import { executionRecordSchema, type ExecutionRecord } from '../../core/corpus/record';
import type { Place } from '../../core/errors';
import { contentOf } from '../corpus/content';
import { EXECUTIONS_FILE, filesMatching } from '../corpus/layout';
import { readRecords } from '../corpus/records';
import { writeJsonLines } from '../files';
import type { Capture } from './plan';
import { readPrevious } from './previous';

export const HISTORY_FOLDER = 'history';

/** The executions that captures have replaced or dropped, oldest first. Their paths are relative to the corpus. */
export async function* readHistory(corpus: string): AsyncGenerator<[ExecutionRecord, Place]> {
  const folder = path.join(corpus, HISTORY_FOLDER);
  for (const file of existsSync(folder) ? await filesMatching(folder, EXECUTIONS_FILE) : []) {
    yield* readRecords(file, executionRecordSchema);
  }
}

/** Saves, in a new file, each execution that the capture is about to change or drop. */
export async function keepHistory(capture: Capture, ids: readonly string[]): Promise<Changes> {
  const { corpus, journal, settings, shard } = capture;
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
      yield old;
    }
  }

  const records = replaced();
  const first = await records.next();
  if (first.done) return changes;
  async function* all(): AsyncGenerator<ExecutionRecord> {
    yield first.value;
    yield* records;
  }
  const time = new Date().toISOString().replace(/\D/g, '');
  await writeJsonLines(path.join(corpus, HISTORY_FOLDER, `executions-${time}${shardSuffix(shard)}.jsonl.gz`), all());
  return changes;
}
