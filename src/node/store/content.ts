import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError, type Place } from '../../core/base/errors';
import { describeLimit, LIMITS, MEGABYTE } from '../../core/base/limits';
import type { Content, Side } from '../../core/corpus/corpus';
import type { ExecutionRecord } from '../../core/corpus/record';
import { allocateSlab } from '../files/cache';
import { fileError, hashOf, isInside } from '../files/files';
import { readBytes } from '../files/read';

/** Larger files are read again when they are needed. */
const KEPT_TEXT_BYTES = 64 * 1024;

/** Undefined for binary data. A byte-order mark is kept, since it may be the very fault. */
export const textOf = (bytes: Buffer): string | undefined =>
  isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;

class InlineContent implements Content {
  private knownHash?: string;

  constructor(
    private readonly value: string,
    readonly language?: string,
  ) {}

  get hash(): string {
    return (this.knownHash ??= hashOf(this.value));
  }

  get bytes(): number {
    return Buffer.byteLength(this.value);
  }

  text(): string {
    return this.value;
  }

  read(): Uint8Array {
    return Buffer.from(this.value);
  }
}

class FileContent implements Content {
  readonly hash: string;
  readonly bytes: number;
  private readonly isText: boolean;
  private readonly kept?: string;

  constructor(
    private readonly realPath: string,
    readonly file: string,
    readonly language?: string,
  ) {
    const data = readFileSync(realPath);
    const text = textOf(data);
    this.hash = hashOf(data);
    this.bytes = data.length;
    this.isText = text !== undefined;
    if (data.length <= KEPT_TEXT_BYTES) this.kept = text;
  }

  text(): string | undefined {
    return this.kept ?? (this.isText ? this.read().toString() : undefined);
  }

  read(): Buffer {
    if (this.kept !== undefined) return Buffer.from(this.kept);
    const data = readBytes(this.realPath, LIMITS.content);
    // A verdict must never be logged against a hash of something other than what was shown.
    if (hashOf(data) === this.hash) return data;
    throw new InputError('it changed after the corpus was opened. Open the corpus again', { file: this.realPath });
  }
}

/** The real path of a file that a corpus names. Neither `..` nor a link may lead out of `root`, itself a real path. */
export function resolveInCorpus(root: string, named: string, place: Place): string {
  const file = path.resolve(root, named.replaceAll('\\', '/'));
  const leaves = (): InputError => new InputError(`the path "${named}" leaves the corpus`, place);
  if (path.win32.isAbsolute(named) || !isInside(root, file)) throw leaves();
  try {
    const real = realpathSync.native(file);
    if (!isInside(root, real)) throw leaves();
    const stats = statSync(real);
    if (!stats.isFile()) throw new InputError(`"${named}" is not a file`, place);
    if (stats.size > LIMITS.content.bytes) {
      throw new InputError(`"${named}" is larger than ${describeLimit(LIMITS.content)}`, place);
    }
    return real;
  } catch (error) {
    throw fileError(error, `read "${named}"`, place);
  }
}

export const inlineContent = (text: string, language?: string): Content => new InlineContent(text, language);

export function contentOf(record: ExecutionRecord, side: Side, root: string, place: Place): Content | undefined {
  const [text, file, language] =
    side === 'input'
      ? [record.inputText, record.input, record.inputLanguage]
      : [record.outputText, record.output, record.outputLanguage];
  if (text !== undefined && file !== undefined)
    throw new InputError(`give "${side}Text" or "${side}", not both`, place);
  if (file === undefined) return text === undefined ? undefined : inlineContent(text, language);
  try {
    return new FileContent(resolveInCorpus(root, file, place), file, language);
  } catch (error) {
    throw fileError(error, `read "${file}"`, place);
  }
}

const SLAB_BYTES = 4 * MEGABYTE;

/** A text that lies, as UTF-8, in a buffer with many others. */
export class StoredText implements Content {
  private knownHash?: string;

  constructor(
    readonly slab: Buffer,
    readonly start: number,
    readonly bytes: number,
    readonly language?: string,
  ) {}

  get hash(): string {
    return (this.knownHash ??= hashOf(this.read()));
  }

  text(): string {
    return this.slab.toString('utf8', this.start, this.start + this.bytes);
  }

  /** A copy, since a view would take its whole slab along to another thread. */
  read(): Buffer {
    return Buffer.from(this.slab.subarray(this.start, this.start + this.bytes));
  }
}

/** Moves inline texts out of the heap, where the garbage collector would copy them and Node.js limits their total. */
export class TextStore {
  private slab = Buffer.alloc(0);
  private used = 0;

  keep(content: Content | undefined): Content | undefined {
    if (!content || content.file !== undefined) return content;
    const text = content.text()!;
    // UTF-8 cannot hold half a surrogate pair, which may be the very fault.
    if (!text.isWellFormed()) return content;
    // A UTF-16 unit takes at most three bytes.
    if (this.used + 3 * text.length > this.slab.length && this.used + content.bytes > this.slab.length) {
      [this.slab, this.used] = [allocateSlab(Math.max(SLAB_BYTES, content.bytes)), 0];
    }
    const stored = new StoredText(this.slab, this.used, this.slab.write(text, this.used), content.language);
    this.used += stored.bytes;
    return stored;
  }
}
