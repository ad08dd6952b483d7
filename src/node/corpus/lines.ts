import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, parseJson, type Place } from '../../core/errors';
import { fileError } from '../files';

export const MAX_LINE_BYTES = 256 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;
const NEWLINE = 10;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array, place: Place): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new InputError('not UTF-8 text. Save the file as UTF-8', place);
  }
}

/** The lines of a stream that are not blank. `readline` would also split at a lone CR, and has no limit on length. */
export async function* splitLines(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<[string, Place]> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let line = 1;
  const take = (): [string, Place] => {
    const place = { file, line: line++ };
    const bytes = held.length === 1 ? held[0] : Buffer.concat(held);
    [held, heldBytes] = [[], 0];
    return [decodeText(bytes, place).trim(), place];
  };
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      held.push(chunk.subarray(start, end));
      if ((heldBytes += end - start) > MAX_LINE_BYTES) {
        throw new InputError(`the line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`, { file, line });
      }
      start = end + 1;
      if (newline < 0) break;
      const taken = take();
      if (taken[0]) yield taken;
    }
  }
  const last = take();
  if (last[0]) yield last;
}

function open(file: string): Readable {
  const stream = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  // Errors reach the reader through the last stream.
  return /\.gz$/i.test(file) ? pipeline(stream, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : stream;
}

/** The values of a JSON Lines file, which may be gzipped. */
export async function* readJsonLines(file: string): AsyncGenerator<[unknown, Place]> {
  let line: number | undefined;
  try {
    for await (const [text, place] of splitLines(open(file), file)) {
      line = place.line! + 1;
      yield [parseJson(text, place), place];
    }
  } catch (error) {
    throw fileError(error, 'read', { file, line });
  }
}
