/**
 * A large buffer that is kept for long. Starting a process copies the page tables of ordinary buffers, so each run of
 * a program would slow with the size of the corpus. V8 keeps a resizable buffer out of that copy.
 */
export const allocateSlab = (bytes: number): Buffer<ArrayBuffer> =>
  Buffer.from(new ArrayBuffer(bytes, { maxByteLength: bytes }), 0, bytes);
