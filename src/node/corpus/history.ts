import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { getOrAdd } from '../../core/collections';
import type { EarlierExecution, History } from '../../core/corpus/corpus';
import { crashCause } from '../../core/corpus/crashes';
import { historyRecordSchema } from '../../core/corpus/record';
import type { Settings } from '../../core/settings/settings';
import { contentOf } from './content';
import { filesMatching, HISTORY_FILE, HISTORY_FOLDER } from './layout';
import { readRecords } from './records';

export async function readHistory(folder: string, settings: Settings): Promise<History> {
  const historyFolder = path.join(folder, HISTORY_FOLDER);
  if (!existsSync(historyFolder)) return [];
  const root = await realpath(folder);
  const captures = new Map<string, EarlierExecution[]>();
  for (const file of await filesMatching(historyFolder, HISTORY_FILE)) {
    // Each shard of one capture writes a file of its own.
    const capture = getOrAdd(captures, HISTORY_FILE.exec(path.basename(file))![1], () => []);
    for await (const [record, place] of readRecords(file, historyRecordSchema)) {
      const crashed = crashCause(record, settings.capture?.normalExitCodes) !== undefined;
      capture.push({
        id: record.id,
        copies: [],
        input: contentOf(record, 'input', root, place),
        output: contentOf(record, 'output', root, place),
        prediction: record.prediction,
        embedding: record.embedding,
        cost: record.cost,
        was: record.absent ? 'absent' : crashed ? 'crashed' : 'normal',
      });
    }
  }
  return [...captures.values()];
}
