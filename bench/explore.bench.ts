import path from 'node:path';
import { range } from '../src/core/base/collections';
import { exploreApi } from '../src/node/engine/explore';
import { engineAt, judge, pass } from '../test/support/engine';
import { copyOf, folderWith, SHARED } from '../test/support/files';
import { retrievalPrecision } from '../test/support/retrieval';
import { commandMs, emptyCache, notesOn, type Note } from './classifier-features';
import { generatedClassifiers } from './generate-classifier';
import { sideBySide, timeMs, type Benchmark } from './measure';

const NEWSGROUPS = path.join(SHARED, 'classifiers', 'newsgroups-svm');

/** The folder gets a set and some verdicts. `words` are a rare one and one that most executions have. */
export async function timeExploring(note: Note, folder: string, [rare, common]: string[], atMost?: number) {
  for (const args of [
    ['map', folder, '--out', path.join(folderWith(), 'map.svg')],
    ['search', folder, rare],
  ]) {
    emptyCache();
    for (const cache of ['cold', 'warm']) note(`carial ${args[0]}, ${cache}`, await commandMs(...args));
  }
  const engine = await engineAt(folder);
  const queries = {
    'a word': { words: rare },
    'a word that most executions have': { words: common },
    'a regular expression': { regex: '\\d{3}-\\d{4}' },
    'a verdict': { verdict: 'none' },
  } as const;
  for (const [name, query] of Object.entries(queries))
    note(`search by ${name}, in groups`, (await sideBySide([() => exploreApi.search(engine, query)], 5))[0], atMost);

  const idsOf = (count: number) => range(count).map((at) => engine.corpus.executions[at].id);
  await exploreApi.createSet(engine, { name: 'some', add: idsOf(5) });
  note(
    'retrieve 50, in groups',
    (await sideBySide([() => exploreApi.similar(engine, { name: 'some' })], 5))[0],
    atMost,
  );
  note('carial set grow, warm', await commandMs('set', 'grow', folder, 'some'));
  const tenth = idsOf(Math.ceil(engine.corpus.size / 10));
  note(
    'add a tenth of the corpus to a set',
    await timeMs(() => exploreApi.changeSet(engine, { name: 'some', add: tenth })),
  );
  for (const [at, when] of ['first', 'next'].entries()) {
    judge(engine, pass(tenth[at]));
    note(`its risk after the ${when} verdict`, await timeMs(() => exploreApi.sets(engine)));
  }
}

const benchmark: Benchmark = async (report, { large }) => {
  await timeExploring(notesOn(report, 'newsgroups'), copyOf(NEWSGROUPS), ['shuttle', 'the'], 100);
  report({
    name: 'newsgroups, retrieved executions that share the label of five examples',
    value: 100 * (await retrievalPrecision(NEWSGROUPS)),
    unit: '%',
    atLeast: 72,
  });
  if (!large) return;
  for (const [name, folder] of generatedClassifiers())
    await timeExploring(notesOn(report, name), folder, ['w1a', 'w1']);
};

export default benchmark;
