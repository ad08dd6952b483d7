import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { quantile } from '../src/core/base/statistics';
import { reviewOverStdio } from '../test/support/cli';
import { folderWith, truthOf } from '../test/support/files';
import { generateCorpus } from './generate';
import type { Benchmark } from './measure';

const PARSE = `(async () => {
  const start = performance.now();
  for await (const line of require('readline').createInterface(require('fs').createReadStream(process.argv[1]))) JSON.parse(line);
  console.log(performance.now() - start);
})()`;

const peakMegabytes = (pid: number): number =>
  Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;

async function review(corpus: string, verdicts = 0) {
  const truth = verdicts > 0 ? truthOf(corpus) : undefined;
  let [given, megabytes] = [0, 0];
  const start = performance.now();
  const { offers } = await reviewOverStdio(corpus, ['--reviews', folderWith()], (id, child) => {
    if (given++ < verdicts) return truth!.get(id);
    megabytes = peakMegabytes(child.pid);
  });
  const waits = offers.slice(1).map(({ receivedAt }, i) => receivedAt - offers[i].receivedAt);
  return { first: offers[0].receivedAt - start, megabytes, waits };
}

const benchmark: Benchmark = async (report, { large }) => {
  const corpus = generateCorpus(folderWith(), { size: 100_000 });
  const parse = Number(
    execFileSync(process.execPath, ['-e', PARSE, path.join(corpus, 'executions.jsonl')], { encoding: 'utf8' }),
  );
  const cold = await review(corpus);
  const warm = await review(corpus, large ? 5000 : 500);
  report({ name: '100,000: only parsing the file', value: parse, unit: 'ms' });
  report({ name: '100,000: first execution, cold, against that', value: cold.first / parse, unit: 'x', atMost: 5 });
  report({ name: '100,000: first execution, warm, against that', value: warm.first / parse, unit: 'x', atMost: 0.333 });
  report({ name: '100,000: peak memory', value: Math.max(cold.megabytes, warm.megabytes), unit: 'MB', atMost: 1500 });
  const name = `100,000: verdict to next execution over ${warm.waits.length} verdicts, 95th percentile`;
  report({ name, value: quantile(warm.waits, 0.95), unit: 'ms', atMost: 50 });
  if (!large) return;

  const tenth = await review(generateCorpus(folderWith(), { size: 100_000, shape: 'small' }));
  const whole = await review(generateCorpus(folderWith(), { size: 1_000_000, shape: 'small' }));
  report({ name: '1,000,000 small: first execution, cold', value: whole.first, unit: 'ms' });
  report({
    name: '1,000,000 small: against 100,000 of the same kind',
    value: whole.first / tenth.first,
    unit: 'x',
    atMost: 12,
  });
  report({ name: '1,000,000 small: peak memory', value: whole.megabytes, unit: 'MB', atMost: 4000 });
};

export default benchmark;
