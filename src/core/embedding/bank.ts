import { startWasm } from '../wasm';
import { KERNEL } from './kernel.generated';
import type { Vectors } from './vectors';

/** See assembly/vectors.ts. All but `count` are in bytes. */
type Routine = (bytes: number, rows: number, count: number, operand: number, result: number) => void;

/**
 * A copy of some vectors in the SIMD kernel's memory, for work that reads each of them many times. A call names each
 * row at most once, and its result is overwritten by the next call.
 */
export class VectorBank {
  private readonly kernel: Record<'dots' | 'combine', Routine>;
  private readonly bytes: number;
  private readonly rows: Uint32Array;
  private readonly operand: Float32Array;
  private readonly result: Float32Array;
  private readonly sum: Float32Array;

  constructor({ values, count, dimensions }: Vectors) {
    const room = Math.max(count, dimensions);
    const kernel = startWasm<typeof this.kernel>(KERNEL, values.byteLength + 3 * 4 * room);
    const offsetOf = (part: number): number => values.byteLength + part * 4 * room;
    new Float32Array(kernel.memory).set(values);
    this.kernel = kernel;
    this.bytes = 4 * dimensions;
    this.operand = new Float32Array(kernel.memory, offsetOf(0), room);
    this.result = new Float32Array(kernel.memory, offsetOf(1), room);
    this.rows = new Uint32Array(kernel.memory, offsetOf(2), room);
    this.sum = this.result.subarray(0, dimensions);
  }

  /** Begins with the dot product of each row with a vector, or with the bank's own at that position. */
  dots(rows: Uint32Array, query: Float32Array | number): Float32Array {
    this.rows.set(rows);
    if (typeof query !== 'number') this.operand.set(query);
    const address = typeof query === 'number' ? query * this.bytes : this.operand.byteOffset;
    this.kernel.dots(this.bytes, this.rows.byteOffset, rows.length, address, this.result.byteOffset);
    return this.result;
  }

  /** The sum of the rows, each times its weight. */
  combine(rows: Uint32Array, weights: Float32Array): Float32Array {
    this.rows.set(rows);
    this.operand.set(weights);
    this.kernel.combine(this.bytes, this.rows.byteOffset, rows.length, this.operand.byteOffset, this.result.byteOffset);
    return this.sum;
  }
}

/** 0, 1, 2 and so on. */
export function positions(count: number): Uint32Array {
  const all = new Uint32Array(count);
  for (let at = 0; at < count; at++) all[at] = at;
  return all;
}
