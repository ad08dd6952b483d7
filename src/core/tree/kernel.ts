import { KERNEL } from './kernel.generated';

export interface Kernel {
  memory: ArrayBuffer;
  /** The first four arguments are byte offsets into `memory`. See assembly/overlap.ts. */
  addOverlaps(query: number, weights: number, blocks: number, totals: number, count: number): void;
}

// TypeScript declares WebAssembly only together with the DOM.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Omit<Kernel, 'memory'> };
};

const PAGE_BYTES = 1 << 16;
let compiled: object | undefined;

/** The kernel with `bytes` of zeroed memory of its own. */
export function startKernel(bytes: number): Kernel {
  compiled ??= new WebAssembly.Module(KERNEL);
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  const { addOverlaps } = new WebAssembly.Instance(compiled, { env: { memory } }).exports;
  return { memory: memory.buffer, addOverlaps };
}
