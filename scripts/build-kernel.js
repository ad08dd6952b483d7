// Compiles assembly/overlap.ts into a module that both the bundles and the unbundled tests can import.
// With --check it writes nothing, and fails if that module is out of date.
import asc from 'assemblyscript/asc';
import { readFileSync, writeFileSync } from 'node:fs';

const SOURCE = 'assembly/overlap.ts';
const TARGET = 'src/core/tree/kernel.generated.ts';

const { error, stderr, binary } = await asc.compileString(readFileSync(SOURCE, 'utf8'), {
  optimizeLevel: 3,
  runtime: 'stub',
  importMemory: true,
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
