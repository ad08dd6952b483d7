import { getBOMEncoding, normalizeEncoding, TextDecoder as StandardDecoder } from '@exodus/bytes/encoding.js';
import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip, gunzipSync, type Gunzip } from 'node:zlib';
import { InputError, type Place } from '../../core/base/errors';
import { describeLimit, LIMITS, MEGABYTE, type SizeLimit } from '../../core/base/limits';
import { errorCode, fileError } from './files';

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
async function refuseIfUnzipsPast(limit: SizeLimit, file: string, zipped = open(file)): Promise<void> {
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

/** Deflate cannot compress further. */
const MAX_GZIP_RATE = 1032;
const PIPE_BYTES = MEGABYTE / 16;

/** Java's and .NET's tools may write XML in the system's code page, and then declare it. */
const XML_ENCODING =
  /^<\?xml[^>]* encoding=["'](iso-8859-(?:[1-8]|15)|windows-(?:125[0-8]|31j)|shift_jis|euc-(?:jp|kr)|gb(?:k|2312|18030)|big5|koi8-r)["']/i;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array, place: Place): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new InputError('not UTF-8 text. Save the file as UTF-8', place);
  }
}

/** The text of a file that another program saved. Undefined if it is `fatal` and the bytes do not fit the encoding. */
export function decodeDocument(bytes: Buffer, options: { encoding?: string; fatal?: boolean }): string | undefined {
  const { encoding, fatal } = options;
  if (encoding !== undefined && !normalizeEncoding(encoding))
    throw new InputError(`unknown encoding "${encoding}". Use a name such as windows-1252, utf-16le or shift_jis`);
  // Not Node's own decoder, which reads windows-1252 as Latin-1 in some releases (nodejs/node#56542).
  const decoder = new StandardDecoder(getBOMEncoding(bytes) ?? encoding, { fatal });
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** `readFileSync` has no limit, and a pipe or a device states no size. */
function readUpTo(limit: SizeLimit, file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const chunks: Buffer[] = [];
    for (let total = 0; Math.max(size, total) <= limit.bytes; total += chunks.at(-1)!.length) {
      if (size > 0 && total === size) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      const chunk = Buffer.allocUnsafe(size > total ? size - total : PIPE_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(length === chunk.length ? chunk : Buffer.from(chunk.subarray(0, length)));
    }
    throw new InputError(`is larger than ${describeLimit(limit)}`, { file });
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(file: string, limit: SizeLimit): Buffer {
  try {
    return readUpTo(limit, file);
  } catch (error) {
    throw fileError(error, 'read', { file });
  }
}

/** UTF-8, without its byte-order mark. */
export const readText = (file: string, limit: SizeLimit): string => decodeText(readBytes(file, limit), { file });

/** As `readText`, but undefined if there is no such file. */
export function readTextIfAny(file: string, limit: SizeLimit): string | undefined {
  try {
    return decodeText(readUpTo(limit, file), { file });
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw fileError(error, 'read', { file });
  }
}

/** The bytes of a report, table or matrix, unzipped if they are gzip data. */
export async function readWhole(file: string): Promise<Buffer> {
  const saved = readBytes(file, LIMITS.report);
  if (saved[0] !== 0x1f || saved[1] !== 0x8b) return saved;
  try {
    if (saved.length * MAX_GZIP_RATE > LIMITS.report.bytes)
      await refuseIfUnzipsPast(LIMITS.report, file, Readable.from(saved));
    return gunzipSync(saved);
  } catch (error) {
    throw fileError(error, 'read', { file });
  }
}

/** Tools copy stray bytes from source files and test output into their reports, so those are not an error. */
export async function readReportText(file: string, encoding?: string): Promise<string> {
  const bytes = await readWhole(file);
  return decodeDocument(bytes, { encoding: encoding ?? XML_ENCODING.exec(bytes.toString('latin1', 0, 100))?.[1] })!;
}
