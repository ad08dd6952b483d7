import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { quantile } from '../src/core/base/statistics';
import { reviewOverStdio } from '../test/support/cli';
import { folderWith, SHARED, truthOf } from '../test/support/files';
import { sideBySide, type Benchmark } from './measure';

const CORPORA = ['marked', 'clean-css', 'js-beautify', 'prettier'];

// A process of its own, like the review, with its start-up taken off by timing from inside.
const PARSE = `
  const start = performance.now();
  const text = require('zlib').gunzipSync(require('fs').readFileSync(process.argv[1])).toString();
  text.split('\\n').filter(Boolean).map((line) => JSON.parse(line));
  console.log(performance.now() - start);`;

async function firstExecutionMs(corpus: string): Promise<number> {
  const start = performance.now();
  const { offers } = await reviewOverStdio(corpus, ['--reviews', folderWith()], () => undefined);
  return offers[0].receivedAt - start;
}

const benchmark: Benchmark = async (report) => {
  for (const name of CORPORA) {
    const corpus = path.join(SHARED, 'corpora', name);
    const truth = truthOf(corpus);
    const file = path.join(corpus, 'executions.jsonl.gz');
    const parses: number[] = [];
    const firsts: number[] = [];
    const warms: number[] = [];
    await sideBySide([
      () => parses.push(Number(execFileSync(process.execPath, ['-e', PARSE, file], { encoding: 'utf8' }))),
      async () => {
        process.env.CARIAL_CACHE = folderWith();
        firsts.push(await firstExecutionMs(corpus));
        warms.push(await firstExecutionMs(corpus));
      },
    ]);
    const [parse, first] = [quantile(parses, 0.5), quantile(firsts, 0.5)];
    report({ name: `${name}: first execution, warm`, value: quantile(warms, 0.5), unit: 'ms', atMost: 1000 });
    report({ name: `${name}: first execution, cold`, value: first, unit: 'ms' });
    report({
      name: `${name}: first execution, cold, against gunzip and parse`,
      value: first / parse,
      unit: 'x',
      atMost: 3,
    });

    const { offers } = await reviewOverStdio(corpus, ['--budget', '10%', '--reviews', folderWith()], (id) =>
      truth.get(id),
    );
    const waits = offers.slice(1).map(({ receivedAt }, i) => receivedAt - offers[i].receivedAt);
    report({
      name: `${name}: verdict to next execution, 95th percentile`,
      value: quantile(waits, 0.95),
      unit: 'ms',
      atMost: 50,
    });
  }
};

export default benchmark;
