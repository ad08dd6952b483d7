import type { Content } from '../../core/corpus/corpus';
import { MEGABYTE } from '../../core/limits';
import { allocateSlab } from '../slab';
import { hashOf } from './content';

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
