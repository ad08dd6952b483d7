import path from 'node:path';
import { range } from '../src/core/collections';
import { signaturesApi } from '../src/node/engine/api/signatures';
import { Engine } from '../src/node/engine/engine';
import { checkedCorpus, node, resultsAt } from '../test/support/checks';
import { folderWith, SHARED } from '../test/support/files';
import { seedsWithAlarm } from '../test/support/network-example';
import { timeMs, type Benchmark } from './measure';

const benchmark: Benchmark = async (report) => {
  for (const name of ['clean-css', 'js-beautify', 'marked', 'prettier']) {
    const engine = await Engine.open({ folder: path.join(SHARED, 'corpora', name), reviews: folderWith() });
    const params = { symptom: 'doubled word', signature: { on: 'output', regex: '\\b(\\w+) \\1\\b' } } as const;
    const value = await timeMs(() => signaturesApi.previewSignature(engine, params));
    report({ name: `${name}: a regular-expression signature over the corpus`, value, unit: 'ms', atMost: 1000 });
  }

  const corpus = checkedCorpus(range(100).map(String), 'text', [{ name: 'a', kind: 'golden', command: node('old') }], {
    old: 'text',
  });
  for (const name of ['first run', 'nothing changed']) {
    report({
      name: `a golden version on 100 inputs, ${name}`,
      value: await timeMs(() => resultsAt(corpus)),
      unit: 'ms',
    });
  }

  report({
    name: 'the correct network: false alarms',
    value: await seedsWithAlarm(100),
    unit: 'of 100 seeds',
    atMost: 5,
  });
  for (const fault of ['first-batch', 'not-centred', 'no-square-root']) {
    report({ name: `the network with ${fault}: caught`, value: await seedsWithAlarm(20, fault), unit: 'of 20 seeds' });
  }
};

export default benchmark;
