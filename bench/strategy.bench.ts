import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { featuresOf } from '../src/core/analysis/features/features';
import { seededRandom } from '../src/core/base/random';
import { quantile } from '../src/core/base/statistics';
import type { Corpus } from '../src/core/corpus/corpus';
import { defaultSettings } from '../src/core/settings/settings';
import { STRATEGIES } from '../src/core/strategies';
import type { BareVerdict } from '../src/core/strategies/common/strategy';
import { readTruth } from '../src/node/engine/simulate';
import { readCorpus } from '../src/node/store/read-corpus';
import { folderWith, SHARED } from '../test/support/files';
import { generateCorpus } from './generate';
import { sideBySide, timeMs, type Benchmark } from './measure';

const settings = defaultSettings();
const create = (corpus: Corpus) => STRATEGIES.adaptive.create(corpus, settings, { seed: 1 });

function parse(file: string): void {
  const bytes = gunzipSync(fs.readFileSync(file));
  for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
    JSON.parse(bytes.toString('utf8', start, end));
  }
}

async function measure(name: string, folder: string, verdicts: number, report: Parameters<Benchmark>[0]) {
  const corpus = await readCorpus(folder, settings);
  const { outcomes } = await readTruth(path.join(folder, 'truth.jsonl'), corpus, settings);
  // A new object each time, since features are kept for each corpus.
  const [parsing, building] = await sideBySide([
    () => parse(path.join(folder, 'executions.jsonl.gz')),
    () => featuresOf({ ...corpus }),
  ]);
  report({ name: `${name}: features, against gunzip and parse`, value: building / parsing, unit: 'x' });

  const strategy = create(corpus);
  const open = new Uint8Array(corpus.size).fill(1);
  const log: BareVerdict[] = [];
  const steps: number[] = [];
  const step = () => {
    const { index, ...choice } = strategy.next(open, seededRandom(1, log.length));
    strategy.risk();
    open[index] = 0;
    log.push({ ...outcomes[index], selection: { strategy: 'adaptive', ...choice } });
    strategy.addVerdict(log.at(-1)!);
  };
  while (log.length < verdicts) steps.push(await timeMs(step));
  report({ name: `${name}: choice and risk, 95th percentile`, value: quantile(steps, 0.95), unit: 'ms', atMost: 50 });

  const resume = () => {
    const resumed = create(corpus);
    for (const verdict of log) resumed.addVerdict(verdict);
    resumed.next(open, seededRandom(1));
  };
  report({ name: `${name}: replay of ${verdicts} verdicts`, value: await timeMs(resume), unit: 'ms' });
  report({ name: `${name}: regions`, value: await timeMs(() => strategy.regions()), unit: 'ms' });
}

const benchmark: Benchmark = async (report, { large }) => {
  for (const name of ['marked', 'prettier']) await measure(name, path.join(SHARED, 'corpora', name), 800, report);
  const [size, verdicts] = large ? [100_000, 5000] : [20_000, 1000];
  const folder = folderWith();
  generateCorpus(folder, { size, gzip: true });
  await measure(`${size} generated`, folder, verdicts, report);
};

export default benchmark;
