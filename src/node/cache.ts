import envPaths from 'env-paths';
import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { hashOf } from './corpus/content';

const MAX_BYTES = 512 * 2 ** 20;
/** What the smallest file takes on disk. It bounds their number too. */
const BLOCK_BYTES = 8192;
const CHECKSUM_LENGTH = 64;

export const cacheFolder = (): string => process.env.CARIAL_CACHE || envPaths('carial', { suffix: '' }).cache;

export const cacheKey = (...parts: unknown[]): string => hashOf(JSON.stringify([process.env.CARIAL_BUILD, ...parts]));

/**
 * Values by key, in the user's cache folder, where the least recently used make room. Any may be missing, so a cache
 * that cannot be read or written is only an empty one.
 */
export class Cache {
  private readonly folder: string;
  private written = 0;

  constructor(
    name: string,
    private readonly maxBytes = MAX_BYTES,
  ) {
    this.folder = path.join(cacheFolder(), name);
  }

  get<T>(key: string): T | undefined {
    const file = path.join(this.folder, key);
    try {
      const stored = readFileSync(file);
      const bytes = stored.subarray(CHECKSUM_LENGTH);
      if (stored.toString('latin1', 0, CHECKSUM_LENGTH) !== hashOf(bytes)) return undefined;
      const value = deserialize(bytes) as T;
      utimesSync(file, new Date(), new Date());
      return value;
    } catch {
      return undefined;
    }
  }

  set(key: string, value: unknown): void {
    const draft = path.join(this.folder, randomUUID());
    try {
      // The values are users' data.
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      const bytes = serialize(value);
      writeFileSync(draft, hashOf(bytes));
      appendFileSync(draft, bytes);
      renameSync(draft, path.join(this.folder, key));
      this.written += Math.max(bytes.length, BLOCK_BYTES);
    } catch {
      // On a full disk, the draft holds room that the review log needs.
      if (existsSync(draft)) rmSync(draft, { force: true });
    }
    if (this.written > this.maxBytes / 4) this.trim();
  }

  /** Brings the folder back within its bound. Call it after the last `set`. */
  trim(): void {
    if (this.written === 0) return;
    this.written = 0;
    try {
      const files = readdirSync(this.folder).flatMap((name) => {
        const stats = statSync(path.join(this.folder, name), { throwIfNoEntry: false });
        return stats ? [{ name, bytes: Math.max(stats.size, BLOCK_BYTES), usedAt: stats.mtimeMs }] : [];
      });
      let kept = 0;
      for (const { name, bytes } of files.sort((a, b) => b.usedAt - a.usedAt)) {
        if ((kept += bytes) > this.maxBytes) rmSync(path.join(this.folder, name), { force: true });
      }
    } catch {
      // Another process has the file open, or has removed the folder. The next call tries again.
    }
  }
}
