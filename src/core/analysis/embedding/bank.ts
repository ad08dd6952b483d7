import type { SparseSets } from '../../corpus/sparse-sets';
import { startKernel, type Kernel } from '../kernel/kernel';
import { zeroVectors, type Vectors } from './vectors';

/**
 * A copy of some vectors in the SIMD kernel's memory, for work that reads each of them many times. A call names each
 * row at most once, and its result is overwritten by the next call.
 */
export class VectorBank {
  private readonly kernel: Kernel<'values' | 'operand' | 'result' | 'rows'>;
  private readonly bytes: number;
  private readonly rows: Uint32Array;
  private readonly operand: Float32Array;
  private readonly result: Float32Array;
  private readonly sum: Float32Array;

  constructor({ values, count, dimensions }: Vectors) {
    const room = Math.max(count, dimensions);
    this.kernel = startKernel({ values: values.byteLength, operand: 4 * room, result: 4 * room, rows: 4 * room });
    const { memory, at } = this.kernel;
    new Float32Array(memory.buffer).set(values);
    this.bytes = 4 * dimensions;
    this.operand = new Float32Array(memory.buffer, at.operand, room);
    this.result = new Float32Array(memory.buffer, at.result, room);
    this.rows = new Uint32Array(memory.buffer, at.rows, room);
    this.sum = this.result.subarray(0, dimensions);
  }

  /** Begins with the dot product of each row with a vector, or with the bank's own at that position. */
  dots(rows: Uint32Array, query: Float32Array | number): Float32Array {
    this.rows.set(rows);
    if (typeof query !== 'number') this.operand.set(query);
    const { at } = this.kernel;
    this.kernel.dots(
      this.bytes,
      at.rows,
      rows.length,
      typeof query === 'number' ? query * this.bytes : at.operand,
      at.result,
    );
    return this.result;
  }

  /** The sum of the rows, each times its weight. */
  combine(rows: Uint32Array, weights: Float32Array): Float32Array {
    this.rows.set(rows);
    this.operand.set(weights);
    const { at } = this.kernel;
    this.kernel.combine(this.bytes, at.rows, rows.length, at.operand, at.result);
    return this.sum;
  }
}

/** 0, 1, 2 and so on. */
export function positions(count: number): Uint32Array {
  const all = new Uint32Array(count);
  for (let at = 0; at < count; at++) all[at] = at;
  return all;
}

/** A sparse matrix with a row for each document: `weights` runs beside `items`, which are positions of terms. */
export interface TermRows extends SparseSets {
  readonly weights: Float32Array;
}

/** For each document, the weighted sum of its terms' vectors. */
export function sumTerms({ offsets, items, weights }: TermRows, documents: readonly number[], terms: Vectors): Vectors {
  const bank = new VectorBank(terms);
  const sums = zeroVectors(documents.length, terms.dimensions);
  documents.forEach((document, row) => {
    const start = offsets[document];
    const end = offsets[document + 1];
    sums.values.set(bank.combine(items.subarray(start, end), weights.subarray(start, end)), row * terms.dimensions);
  });
  return sums;
}

/** A row for each term, whose items are positions in `documents`. */
export function transposeRows({ offsets, items, weights, universe }: TermRows, documents: readonly number[]): TermRows {
  const starts = new Uint32Array(universe + 1);
  for (const document of documents)
    for (let at = offsets[document]; at < offsets[document + 1]; at++) starts[items[at] + 1]++;
  for (let term = 0; term < universe; term++) starts[term + 1] += starts[term];
  const free = starts.slice();
  const result = { items: new Uint32Array(starts[universe]), weights: new Float32Array(starts[universe]) };
  documents.forEach((document, row) => {
    for (let at = offsets[document]; at < offsets[document + 1]; at++) {
      const place = free[items[at]]++;
      result.items[place] = row;
      result.weights[place] = weights[at];
    }
  });
  return { ...result, offsets: starts, universe: documents.length };
}
