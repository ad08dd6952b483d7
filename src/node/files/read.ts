import { getBOMEncoding, normalizeEncoding, TextDecoder as StandardDecoder } from '@exodus/bytes/encoding.js';
import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import { createGunzip, gunzip } from 'node:zlib';
import { InputError, type Place } from '../../core/base/errors';
import { describeLimit, LIMITS, MEGABYTE, type SizeLimit } from '../../core/base/limits';
import { errorCode, fileError } from './files';

const tooLarge = (file: string, limit: SizeLimit, isUnzipped = false): InputError =>
  new InputError(`${isUnzipped ? 'unzips to more than' : 'is larger than'} ${describeLimit(limit)}`, { file });

/** The bytes of a file, unzipped if its name ends in `.gz`. */
export async function* readChunks(file: string, limit: SizeLimit): AsyncGenerator<Buffer> {
  const isZipped = /\.gz$/i.test(file);
  if ((await stat(file)).size > limit.bytes) throw tooLarge(file, limit);
  const saved = createReadStream(file, { highWaterMark: MEGABYTE });
  // Errors reach the reader through the last stream.
  const chunks = isZipped ? pipeline(saved, createGunzip({ chunkSize: MEGABYTE }), () => {}) : saved;
  let bytes = 0;
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > limit.bytes) throw tooLarge(file, limit, isZipped);
    yield chunk;
  }
}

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
    throw tooLarge(file, limit);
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
    return await promisify(gunzip)(saved, { chunkSize: MEGABYTE, maxOutputLength: LIMITS.report.bytes });
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(file, LIMITS.report, true);
    throw fileError(error, 'read', { file });
  }
}

/** Tools copy stray bytes from source files and test output into their reports, so those are not an error. */
export async function readReportText(file: string, encoding?: string): Promise<string> {
  const bytes = await readWhole(file);
  return decodeDocument(bytes, { encoding: encoding ?? XML_ENCODING.exec(bytes.toString('latin1', 0, 100))?.[1] })!;
}
