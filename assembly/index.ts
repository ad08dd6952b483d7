// AssemblyScript, for what JavaScript lacks: a 64-bit population count, and SIMD.
// After a change, run `node scripts/build-kernel.js`.
export * from './distances';
export * from './linkage';
export * from './vectors';
