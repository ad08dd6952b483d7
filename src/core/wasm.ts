import { memoize } from './collections';

// TypeScript declares WebAssembly only together with the DOM.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: object };
};

const PAGE_BYTES = 1 << 16;

const compiled = memoize((code: Uint8Array) => new WebAssembly.Module(code));

/** The functions of a kernel from assembly/, with `bytes` of zeroed memory of their own. */
export function startWasm<Functions>(code: Uint8Array, bytes: number): Functions & { memory: ArrayBuffer } {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  const { exports } = new WebAssembly.Instance(compiled(code), { env: { memory } });
  return { ...(exports as Functions), memory: memory.buffer };
}
