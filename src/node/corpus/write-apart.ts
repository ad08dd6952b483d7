import { appendFileSync, closeSync, fsyncSync, openSync } from 'node:fs';
import { writeJsonLines } from '../files';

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
