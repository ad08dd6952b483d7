// Compiles assembly/ into a module that both the bundles and the unbundled tests can import.
// With --check it writes nothing, and fails if that module is out of date.
import asc from 'assemblyscript/asc';
import { readFileSync, writeFileSync } from 'node:fs';

const SOURCE = 'assembly/index.ts';
const TARGET = 'src/core/analysis/kernel/kernel.generated.ts';

const OPTIONS = '-O3 --runtime stub --importMemory --enable simd --outFile kernel.wasm';

let binary;
const { error, stderr } = await asc.main([SOURCE, ...OPTIONS.split(' ')], {
  writeFile: (_name, bytes) => void (binary = bytes),
});
if (error) throw new Error(stderr.toString());

const text = `// Written by scripts/build-kernel.js from ${SOURCE}. Do not edit.
// prettier-ignore
export const KERNEL = new Uint8Array([
  ${binary.join(',').replace(/(?:\d+,){32}/g, '$&\n  ')}
]);
`;
if (!process.argv.includes('--check')) writeFileSync(TARGET, text);
else if (readFileSync(TARGET, 'utf8') !== text) throw new Error(`${TARGET} is stale: run node scripts/build-kernel.js`);
