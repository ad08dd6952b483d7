import { executionRecordSchema, type ExecutionRecord } from '../../core/corpus/record';
import type { Place } from '../../core/errors';
import { privateLast } from './layout';
import { readRecords } from './records';

const looseSchema = executionRecordSchema.loose();

/** The executions in these files, each id once: a switch that was cut short may have left one in two files. */
export async function* readPrevious(files: readonly string[]): AsyncGenerator<[ExecutionRecord, Place]> {
  const seen = new Set<string>();
  for (const file of privateLast(files)) {
    for await (const [record, place] of readRecords(file, looseSchema)) {
      if (!seen.has(record.id)) yield [record, place];
      seen.add(record.id);
    }
  }
}
