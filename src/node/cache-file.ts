import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { DefaultDeserializer, DefaultSerializer } from 'node:v8';
import { range } from '../core/collections';
import { MEGABYTE } from '../core/limits';
import { allocateSlab } from './slab';

// A cache file is the length of a serialised value, that value, and the bytes of its typed arrays. A checksum follows
// each of the last two. The arrays are kept apart so that they are never copied, and a large value can be written a piece at a time.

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
