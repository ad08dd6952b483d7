import envPaths from 'env-paths';
import { createHash, randomUUID } from 'node:crypto';
import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { appendFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { DefaultDeserializer, DefaultSerializer } from 'node:v8';
import { range } from '../../core/base/collections';
import { MEGABYTE } from '../../core/base/limits';
import { hashOf } from './files';

// A cache file is the length of a serialised value, that value, and the bytes of its typed arrays. A checksum follows
// each of the last two. The arrays are kept apart so that they are never copied, and are written a piece at a time.
// Plain `v8.serialize` is as quick, but at 50,000 executions it takes 1.5 times the peak memory to write, and 1.3 to read.

const PIECE_BYTES = 4 * MEGABYTE;
const CHECKSUM_BYTES = 32;
const VIEWS = [
  Buffer,
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];

/**
 * A large buffer that is kept for long. Starting a process copies the page tables of ordinary buffers, so each run of
 * a program would slow with the size of the corpus. V8 keeps a resizable buffer out of that copy.
 */
export const allocateSlab = (bytes: number): Buffer<ArrayBuffer> =>
  Buffer.from(new ArrayBuffer(bytes, { maxByteLength: bytes }), 0, bytes);

const cutUp = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer[] =>
  range(Math.ceil(byteLength / PIECE_BYTES)).map((piece) =>
    Buffer.from(buffer, byteOffset, byteLength).subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES),
  );

class Serializer extends DefaultSerializer {
  readonly views: ArrayBufferView[] = [];

  _writeHostObject(view: ArrayBufferView): void {
    this.writeUint32(VIEWS.findIndex((View) => view instanceof View));
    this.writeDouble(view.byteLength);
    this.views.push(view);
  }
}

class Deserializer extends DefaultDeserializer {
  constructor(
    head: Buffer,
    private readonly fill: <T extends ArrayBufferView>(view: T) => T,
  ) {
    super(head);
  }

  _readHostObject(): ArrayBufferView {
    const View = VIEWS[this.readUint32()];
    const bytes = this.readDouble();
    if (View !== Buffer) return this.fill(new (View as Uint8ArrayConstructor)(new ArrayBuffer(bytes)));
    return this.fill(bytes < MEGABYTE ? Buffer.alloc(bytes) : allocateSlab(bytes));
  }
}

export function* piecesOf(value: unknown): Generator<Buffer> {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  const head = serializer.releaseBuffer();
  const checksum = createHash('sha256');
  for (const section of [[new Uint32Array([head.length]), head], serializer.views]) {
    for (const piece of section.flatMap(cutUp)) {
      checksum.update(piece);
      yield piece;
    }
    yield checksum.copy().digest();
  }
}

/** Throws unless the file is whole. */
export function readCacheFile(file: string): unknown {
  const descriptor = openSync(file, 'r');
  try {
    const checksum = createHash('sha256');
    const fill = <T extends ArrayBufferView>(view: T): T => {
      for (const piece of cutUp(view)) checksum.update(piece.subarray(0, readSync(descriptor, piece)));
      return view;
    };
    const verify = (): void => {
      const stored = Buffer.alloc(CHECKSUM_BYTES);
      readSync(descriptor, stored);
      if (!stored.equals(checksum.copy().digest())) throw new Error('the cache file is corrupt');
    };
    const head = fill(Buffer.alloc(Math.min(fill(new Uint32Array(1))[0], fstatSync(descriptor).size)));
    verify();
    const deserializer = new Deserializer(head, fill);
    deserializer.readHeader();
    const value: unknown = deserializer.readValue();
    verify();
    return value;
  } finally {
    closeSync(descriptor);
  }
}

const MAX_BYTES = 512 * 2 ** 20;
/** What the smallest file takes on disk. It bounds their number too. */
const BLOCK_BYTES = 8192;
/** Flushing a verdict can wait for all else that the disk has yet to take, so that is kept to this much. */
const FLUSH_BYTES = 16 * 2 ** 20;
/** What the user is waiting for goes first. */
const HEAD_START_MS = 20;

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
      const value = readCacheFile(file) as T;
      utimesSync(file, new Date(), new Date());
      return value;
    } catch {
      return undefined;
    }
  }

  set(key: string, value: unknown): void {
    for (const steps = this.write(key, value); !steps.next().done;);
  }

  /** Writes a large value a piece at a time, between other work. Nothing may change it meanwhile. */
  async setInBackground(key: string, value: unknown): Promise<void> {
    await delay(HEAD_START_MS);
    let flushed = 0;
    for (const { draft, bytes } of this.write(key, value)) {
      await nextTurn();
      if (bytes - flushed < FLUSH_BYTES) continue;
      flushed = bytes;
      await appendFile(draft, '', { flush: true }).catch(() => {});
    }
    this.trim();
  }

  private *write(key: string, value: unknown): Generator<{ draft: string; bytes: number }> {
    const draft = path.join(this.folder, randomUUID());
    try {
      // The values are users' data.
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      let bytes = 0;
      for (const piece of piecesOf(value)) {
        appendFileSync(draft, piece);
        bytes += piece.length;
        yield { draft, bytes };
      }
      renameSync(draft, path.join(this.folder, key));
      this.written += Math.max(bytes, BLOCK_BYTES);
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
