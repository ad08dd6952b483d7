import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip, type Gunzip } from 'node:zlib';
import { InputError } from '../core/errors';
import { describeLimit, MEGABYTE, type SizeLimit } from '../core/limits';

const CHUNK_BYTES = MEGABYTE;
/** The stretch over which the rate of compression is taken. */
const WINDOW_BYTES = 32 * MEGABYTE;

const open = (file: string): Readable => createReadStream(file, { highWaterMark: CHUNK_BYTES });

// Errors reach the reader through the last stream.
const unzip = (zipped: Readable): Gunzip => pipeline(zipped, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});

async function* upTo(
  limit: SizeLimit,
  chunks: AsyncIterable<unknown>,
  cause: string,
  file: string,
): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > limit.bytes) throw new InputError(`${cause} ${describeLimit(limit)}`, { file });
    yield chunk;
  }
}

/** Unzips a file and keeps none of it. */
export async function refuseIfUnzipsPast(limit: SizeLimit, file: string, zipped = open(file)): Promise<void> {
  const chunks = upTo(limit, unzip(zipped), 'unzips to more than', file);
  while (!(await chunks.next()).done);
}

/**
 * A gzip file does not state its size, and the reader's memory would run out before the limit was reached. So as soon
 * as the file is on course to pass the limit, it is measured.
 */
async function* unzippedChunks(file: string, limit: SizeLimit): AsyncGenerator<Buffer> {
  const { size } = await stat(file);
  const stream = unzip(open(file));
  let mark = { zipped: 0, unzipped: 0 };
  let unzipped = 0;
  let isMeasured = false;
  for await (const chunk of upTo(limit, stream, 'unzips to more than', file)) {
    unzipped += chunk.length;
    if (!isMeasured && unzipped - mark.unzipped >= WINDOW_BYTES) {
      const zipped = stream.bytesWritten;
      const rate = (unzipped - mark.unzipped) / (zipped - mark.zipped);
      mark = { zipped, unzipped };
      isMeasured = unzipped + rate * (size - zipped) > limit.bytes;
      if (isMeasured) await refuseIfUnzipsPast(limit, file);
    }
    yield chunk;
  }
}

/** The bytes of a file, unzipped if its name ends in `.gz`. */
export async function* readChunks(file: string, limit: SizeLimit): AsyncGenerator<Buffer> {
  if (/\.gz$/i.test(file)) return yield* unzippedChunks(file, limit);
  if ((await stat(file)).size > limit.bytes) throw new InputError(`is larger than ${describeLimit(limit)}`, { file });
  yield* upTo(limit, open(file), 'is larger than', file);
}
