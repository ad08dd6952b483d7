import { writeFile } from 'atomically';
import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError, messageOf, type Place } from '../core/errors';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'a file stands where a folder is needed',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the folder is read-only',
  ENOSPC: 'the disk is full; free some space and try again',
  EFBIG: 'the file has no room to grow; raise the limit on file size',
  EDQUOT: 'the disk quota is used up; free some space and try again',
  Z_BUF_ERROR: 'the gzip data is cut short',
  Z_DATA_ERROR: 'it is not valid gzip data',
};

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** Turns a system's error into one that says what was being done and where. Any other error is returned as it is. */
export function fileError(error: unknown, doing: string, place: Place): unknown {
  const code = errorCode(error);
  return typeof code === 'string'
    ? new InputError(`cannot ${doing}: ${CAUSES[code] ?? messageOf(error)}`, place)
    : error;
}

/** Leaves either the old file or the whole new one. */
export async function writeWhole(file: string, data: string | Uint8Array): Promise<void> {
  try {
    await writeFile(file, data, { timeout: 1000 });
  } catch (error) {
    throw fileError(error, 'write', { file });
  }
}

/** Streams values to a JSON Lines file, gzipped if its name ends in `.gz`. It too is written whole or not at all. */
export async function writeJsonLines(file: string, values: Iterable<unknown> | AsyncIterable<unknown>): Promise<void> {
  const draft = path.join(path.dirname(file), `.${randomUUID()}.tmp`);
  async function* lines(): AsyncGenerator<string> {
    for await (const value of values) yield `${JSON.stringify(value)}\n`;
  }
  try {
    await mkdir(path.dirname(file), { recursive: true });
    const gzip = file.endsWith('.gz') ? [createGzip()] : [];
    await pipeline([Readable.from(lines()), ...gzip, createWriteStream(draft, { flush: true })]);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw fileError(error, 'write', { file });
  }
}
