import { createHash, hash, randomUUID } from 'node:crypto';
import {
  copyFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  statSync,
} from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError, messageOf, type Place } from '../../core/base/errors';

const DENIED = 'permission is denied; change the permissions, or work on a copy';
const BATCH_LENGTH = 2 ** 18;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'a file stands where a folder is needed',
  EISDIR: 'it is a folder, not a file',
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: 'the folder is read-only; work on a copy',
  ENOSPC: 'the disk is full; free some space and try again',
  EFBIG: 'the file has no room to grow; raise the limit on file size',
  EDQUOT: 'the disk quota is used up; free some space and try again',
  Z_BUF_ERROR: 'the gzip data is cut short; copy or write the file again',
  Z_DATA_ERROR: 'it is not valid gzip data; copy or write the file again',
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
  // Loading it takes over SIGTERM and SIGINT, which then wait for any work that does not yield.
  const { writeFile } = await import('atomically');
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
    let batch = '';
    for await (const value of values) {
      if ((batch += `${JSON.stringify(value)}\n`).length < BATCH_LENGTH) continue;
      yield batch;
      batch = '';
    }
    yield batch;
  }
  try {
    await mkdir(path.dirname(file), { recursive: true });
    const gzip = file.endsWith('.gz') ? [createGzip()] : [];
    await pipeline([Readable.from(lines(), { highWaterMark: 1 }), ...gzip, createWriteStream(draft, { flush: true })]);
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw fileError(error, 'write', { file });
  }
}

export type Move = readonly [from: string, to: string];

/**
 * Moves files in order. If one fails, they are moved back, and what they overwrote is restored from a copy that is left
 * beside their source. Nothing is awaited, so no cancellation falls in between.
 */
export function moveAll(moves: readonly Move[]): void {
  const undoing: Move[] = [];
  for (const [i, [from, to]] of moves.entries()) {
    try {
      mkdirSync(path.dirname(to), { recursive: true });
      const saved = i < moves.length - 1 && existsSync(to) ? `${from}.overwritten` : undefined;
      if (saved) copyFileSync(to, saved);
      renameSync(from, to);
      undoing.push(saved ? [saved, to] : [to, from]);
    } catch (error) {
      for (const back of undoing.reverse()) renameSync(...back);
      throw fileError(error, 'write', { file: to });
    }
  }
}

/** The SHA-256 of a file of any size. */
export async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Changes whenever one of a folder's files does, or comes or goes. */
export async function folderStamp(folder: string, counts: (name: string) => boolean = () => true): Promise<string> {
  const names = (await readdir(folder).catch(() => [])).filter(counts);
  const stats = await Promise.all(names.map((name) => stat(path.join(folder, name)).catch(() => undefined)));
  return JSON.stringify([names, stats.map((file) => [file?.size, file?.mtimeMs, file?.ctimeMs])]);
}

export const hashOf = (data: string | Uint8Array): string => hash('sha256', data);

export const isInside = (folder: string, file: string): boolean => {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
};

export const withSlashes = (file: string): string => file.split(path.sep).join('/');

/** Hidden files, and those that Windows leaves in a folder. */
const NOT_AN_INPUT = /^(\..*|thumbs\.db|desktop\.ini)$/is;

export const statOf = (file: string): ReturnType<typeof statSync> => statSync(file, { throwIfNoEntry: false });

/** Every file under a folder. A link to a file counts. A link to a folder is not followed, since it may loop. */
export function listFiles(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, entry.name);
      if (NOT_AN_INPUT.test(entry.name)) continue;
      if (entry.isDirectory()) folders.push(file);
      else if (entry.isFile() || statOf(file)?.isFile()) files.push(file);
    }
  }
  return files;
}
