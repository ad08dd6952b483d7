import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Content, Side } from '../../core/corpus/corpus';
import type { ExecutionRecord } from '../../core/corpus/record';
import { InputError, type Place } from '../../core/errors';
import { describeLimit, LIMITS } from '../../core/limits';
import { fileError } from '../files';
import { readBytes } from '../read';

/** Larger files are read again when they are needed. */
const KEPT_TEXT_BYTES = 64 * 1024;

export const hashOf = (data: string | Uint8Array): string => hash('sha256', data);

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

export const isInside = (folder: string, file: string): boolean => {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
};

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
