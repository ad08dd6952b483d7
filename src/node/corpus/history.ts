import { realpath } from 'node:fs/promises';
import path from 'node:path';
import type { EarlierExecution, History } from '../../core/corpus/corpus';
import { crashCause } from '../../core/corpus/crashes';
import { historyRecordSchema } from '../../core/corpus/record';
import type { Settings } from '../../core/settings/settings';
import { contentOf } from './content';
import { HISTORY_FILE, historyFiles } from './layout';
import { readRecords } from './records';

export async function readHistory(folder: string, settings: Settings): Promise<History> {
  const files = await historyFiles(folder);
  if (files.length === 0) return [];
  const root = await realpath(folder);
  const captures: { executions: EarlierExecution[]; numbers: Map<string | undefined, string> }[] = [];
  for (const file of files) {
    const [, number, shard] = HISTORY_FILE.exec(path.basename(file))!;
    // Each shard writes a file of its own, and shards that run one after another take rising numbers.
    const last = captures.at(-1)?.numbers;
    const isNextShard = shard !== undefined && last && !last.has(shard) && !last.has(undefined);
    if (!isNextShard && ![...(last?.values() ?? [])].includes(number))
      captures.push({ executions: [], numbers: new Map() });
    const { executions: capture, numbers } = captures.at(-1)!;
    numbers.set(shard, number);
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
  return captures.map(({ executions }) => executions);
}
