import path from 'node:path';
import { shardSuffix, type Shard } from '../../core/capture/shard';
import { executionRecordSchema, type ExecutionRecord } from '../../core/corpus/record';
import { InputError, type Place } from '../../core/errors';
import { EXECUTIONS_FILE, filesMatching } from './layout';
import { readRecords } from './records';

/** The executions files that a capture replaces. A shard replaces its own alone. */
export async function filesReplaced(corpus: string, shard?: Shard): Promise<string[]> {
  const files = await filesMatching(corpus, EXECUTIONS_FILE);
  if (!shard) return files;
  const stranger = files.find((file) => !path.basename(file).includes(`-of-${shard.count}.`));
  if (stranger === undefined) return files.filter((file) => path.basename(file).includes(`${shardSuffix(shard)}.`));
  throw new InputError(
    `it is not one of ${shard.count} shards, so its executions would be doubled. Capture into another folder, or with no shard`,
    { file: stranger },
  );
}

/** The executions in these files, each id once: a switch that was cut short may have left one in two files. */
export async function* readPrevious(files: readonly string[]): AsyncGenerator<[ExecutionRecord, Place]> {
  const seen = new Set<string>();
  for (const file of files) {
    for await (const [record, place] of readRecords(file, executionRecordSchema.loose())) {
      if (!seen.has(record.id)) yield [record, place];
      seen.add(record.id);
    }
  }
}
