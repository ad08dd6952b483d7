import { InputError } from '../../base/errors';
import { KERNEL } from './kernel.generated';

/** As assembly/distances.ts numbers them. */
export const DISTANCES = { jaccard: 0, dice: 1, cosine: 2, manhattan: 3, euclidean: 4 } as const;
export type Distance = (typeof DISTANCES)[keyof typeof DISTANCES];

/** As assembly/linkage.ts numbers them. */
export const MERGE_RULES = { average: 0, complete: 1, ward: 2 } as const;
export type MergeRule = (typeof MERGE_RULES)[keyof typeof MERGE_RULES];

/** A position in the kernel's memory, in bytes. */
type At = number;

interface Exports {
  addOverlaps(query: At, weights: At, blocks: At, totals: At, count: number): void;
  measure(distance: Distance, place: number, sizes: At, deviations: At, totals: At, row: At, count: number): void;
  catchUp(rule: MergeRule, merge: At, end: At, row: At, size: number): void;
  unite(rule: MergeRule, merge: At, rowA: At, rowB: At, sizes: At, rowBytes: number): void;
  nearest(row: At, rowBytes: number): number;
  dots(bytes: number, rows: At, count: number, query: At, results: At): void;
  combine(bytes: number, rows: At, count: number, weights: At, result: At): void;
}

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): void;
}

export interface Kernel<Part extends string> extends Exports {
  memory: Memory;
  at: Record<Part, At>;
}

// TypeScript declares WebAssembly only together with the DOM.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => Memory;
  Instance: new (module: object, imports: object) => { exports: Exports };
};

export const PAGE_BYTES = 1 << 16;
/** The kernel works on whole vectors, so each part is padded to one. */
const VECTOR_BYTES = 16;
let compiled: object | undefined;

function reserve(pages: number): Memory {
  try {
    return new WebAssembly.Memory({ initial: pages });
  } catch {
    // V8 reserves about 10 GB of addresses for any such memory, and uses only those that it needs.
    throw new InputError(
      'cannot reserve memory. If addresses are capped (ulimit -v), lift the cap, or set NODE_OPTIONS=--disable-wasm-trap-handler',
    );
  }
}

/** The kernel with zeroed memory of its own, in parts of these sizes. */
export function startKernel<Part extends string>(bytes: Record<Part, number>): Kernel<Part> {
  const at = { ...bytes };
  let end = 0;
  for (const part in bytes) {
    at[part] = end;
    end += Math.ceil(bytes[part] / VECTOR_BYTES) * VECTOR_BYTES;
  }
  compiled ??= new WebAssembly.Module(KERNEL);
  const memory = reserve(Math.ceil(end / PAGE_BYTES));
  return { ...new WebAssembly.Instance(compiled, { env: { memory } }).exports, memory, at };
}
