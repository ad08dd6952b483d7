import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { DefaultDeserializer, DefaultSerializer } from 'node:v8';
import { range } from '../core/collections';
import { MEGABYTE } from '../core/limits';

// A cache file is the length of a serialised value, that value, and the bytes of its typed arrays. A checksum follows
// each of the last two. The arrays are kept apart so that they are never copied, and a large value can be written a piece at a time.

const PIECE_BYTES = 4 * MEGABYTE;
const LENGTH_BYTES = 4;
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
    private readonly take: (bytes: number) => ArrayBuffer,
  ) {
    super(head);
  }

  _readHostObject(): ArrayBufferView {
    const View = VIEWS[this.readUint32()];
    const bytes = this.take(this.readDouble());
    return View === Buffer ? Buffer.from(bytes) : new (View as Uint8ArrayConstructor)(bytes);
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
    const { size } = fstatSync(descriptor);
    const take = (length: number): ArrayBuffer => {
      if (length > size) throw new Error('the cache file is corrupt');
      const bytes = Buffer.allocUnsafeSlow(length);
      for (const piece of cutUp(bytes)) checksum.update(piece.subarray(0, readSync(descriptor, piece)));
      return bytes.buffer;
    };
    const verify = (): void => {
      const stored = Buffer.alloc(CHECKSUM_BYTES);
      readSync(descriptor, stored);
      if (!stored.equals(checksum.copy().digest())) throw new Error('the cache file is corrupt');
    };
    const head = Buffer.from(take(new Uint32Array(take(LENGTH_BYTES))[0]));
    verify();
    const deserializer = new Deserializer(head, take);
    deserializer.readHeader();
    const value: unknown = deserializer.readValue();
    verify();
    return value;
  } finally {
    closeSync(descriptor);
  }
}
