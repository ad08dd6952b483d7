import path from 'node:path';
import { range } from '../src/core/collections';
import { exploreApi } from '../src/node/engine/api/explore';
import { Engine } from '../src/node/engine/engine';
import { copyOf, SHARED } from '../test/support/files';
import { retrievalPrecision } from '../test/support/retrieval';
import { sideBySide, timeMs, type Benchmark } from './measure';

const NEWSGROUPS = path.join(SHARED, 'classifiers', 'newsgroups-svm');

const QUERIES = {
  'a word': { words: 'shuttle' },
  'a word that most executions have': { words: 'the' },
  'a regular expression': { regex: '\\d{3}-\\d{4}' },
  'a verdict': { verdict: 'none' },
} as const;

const benchmark: Benchmark = async (report) => {
  const engine = await Engine.open({ folder: copyOf(NEWSGROUPS) });
  const value = await timeMs(() => exploreApi.map(engine));
  report({ name: 'newsgroups: the first map, with the embeddings', value, unit: 'ms', atMost: 5000 });

  for (const [name, query] of Object.entries(QUERIES)) {
    const [value] = await sideBySide([() => exploreApi.search(engine, query)], 5);
    report({ name: `newsgroups: search by ${name}, in groups`, value, unit: 'ms', atMost: 100 });
  }
  await exploreApi.createSet(engine, { name: 'five', add: range(5).map((at) => engine.corpus.executions[at].id) });
  const [retrieval] = await sideBySide([() => exploreApi.similar(engine, { name: 'five' })], 5);
  report({ name: 'newsgroups: retrieve 50, in groups', value: retrieval, unit: 'ms', atMost: 100 });
  report({
    name: 'newsgroups: retrieved executions that share the label of five examples',
    value: 100 * (await retrievalPrecision(NEWSGROUPS)),
    unit: '%',
    atLeast: 72,
  });
};

export default benchmark;
