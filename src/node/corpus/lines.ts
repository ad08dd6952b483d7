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

/** For each chunk, the lines that it completes. `readline` would also split at a lone CR, and has no limit on length. */
async function* rawLines(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<[Buffer, Place][]> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let line = 1;
  const take = (): [Buffer, Place] => {
    const bytes = held.length === 1 ? held[0] : Buffer.concat(held);
    [held, heldBytes] = [[], 0];
    return [bytes, { file, line: line++ }];
  };
  for await (const chunk of chunks) {
    const lines: [Buffer, Place][] = [];
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      held.push(chunk.subarray(start, end));
      if ((heldBytes += end - start) > MAX_LINE_BYTES) {
        throw new InputError(`the line is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`, { file, line });
      }
      start = end + 1;
      if (newline >= 0) lines.push(take());
    }
    yield lines;
  }
  yield [take()];
}

/** The lines of a stream that are not blank. */
export async function* splitLines(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<[string, Place]> {
  for await (const lines of rawLines(chunks, file)) {
    for (const [bytes, place] of lines) {
      const text = decodeText(bytes, place).trim();
      if (text) yield [text, place];
    }
  }
}

/** A quicker way to a line's value. Where it gives undefined, the line is parsed as usual. */
export type LineShortcut = (line: Buffer) => unknown;

function valueOf(bytes: Buffer, place: Place): unknown {
  const text = decodeText(bytes, place).trim();
  return text ? parseJson(text, place) : undefined;
}

function open(file: string): Readable {
  const stream = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  // Errors reach the reader through the last stream.
  return /\.gz$/i.test(file) ? pipeline(stream, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : stream;
}

/** The values of a JSON Lines file, which may be gzipped. */
export async function* readJsonLines(file: string, shortcut?: LineShortcut): AsyncGenerator<[unknown, Place]> {
  let line: number | undefined;
  try {
    for await (const lines of rawLines(open(file), file)) {
      for (const [bytes, place] of lines) {
        line = place.line! + 1;
        const value = shortcut?.(bytes) ?? valueOf(bytes, place);
        if (value !== undefined) yield [value, place];
      }
    }
  } catch (error) {
    throw fileError(error, 'read', { file, line });
  }
}
