import { executionRecordSchema, type ExecutionRecord } from '../../core/corpus/record';
import type { Place } from '../../core/errors';
import type { PartNote } from './part-notes';
import { readRecords } from './records';
import { readWithheld } from './withheld';

const looseSchema = executionRecordSchema.loose();

type Records = AsyncGenerator<[ExecutionRecord, Place]>;

/** A switch that was cut short may have left an id in two files. */
async function* eachIdOnce(sources: readonly Records[]): Records {
  const seen = new Set<string>();
  for (const source of sources) {
    for await (const [record, place] of source) {
      if (!seen.has(record.id)) yield [record, place];
      seen.add(record.id);
    }
  }
}

/** The executions in these files. */
export const readPrevious = (files: readonly string[]): Records =>
  eachIdOnce(files.map((file) => readRecords(file, looseSchema)));

/** The executions that a capture or an import replaces, with the private ones. */
export function readReplaced(
  corpus: string,
  { replaced, note }: { replaced: readonly string[]; note: PartNote },
): Records {
  return eachIdOnce(replaced.length > 0 ? [readPrevious(replaced), readWithheld(corpus, note, looseSchema)] : []);
}
