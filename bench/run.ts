// npm run bench [-- NAME...] [-- --large]
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { formatNumber } from '../src/core/base/format';
import type { Figure } from './measure';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { large: { type: 'boolean', default: false } },
});
const names = fs.readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);

function report({ name, value, unit, atMost, atLeast }: Figure) {
  const missed = value > (atMost ?? Infinity) || value < (atLeast ?? -Infinity);
  const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined && `at least ${atLeast}`;
  console.log(
    `  ${name.padEnd(72)} ${formatNumber(value).padStart(8)} ${unit}${target ? `  (${target}: ${missed ? 'MISSED' : 'met'})` : ''}`,
  );
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : names) {
  console.log(name);
  await (await import(`./${name}.bench.ts`)).default(report, values);
}
