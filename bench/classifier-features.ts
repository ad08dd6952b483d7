// Times what a reviewer waits for on any classifier: whole processes of the command line, and the editor's calls.
import path from 'node:path';
import { quantile } from '../src/core/base/statistics';
import { PREDICTION_SORTS } from '../src/core/predictions/views';
import { classifierStrategies } from '../src/core/strategies';
import { corpusApi } from '../src/node/engine/corpus';
import { editsApi } from '../src/node/engine/edits';
import { Engine } from '../src/node/engine/engine';
import { predictionsApi } from '../src/node/engine/predictions';
import { reviewApi } from '../src/node/engine/review';
import { carial, reviewOverStdio } from '../test/support/cli';
import { judge, shownAfter } from '../test/support/engine';
import { folderWith, jsonLines, truthOf } from '../test/support/files';
import { timeMs, type Figure } from './measure';

/** Takes a time in milliseconds, and its target if it has one. */
export type Note = (what: string, ms: number, atMost?: number) => void;

export const notesOn =
  (report: (figure: Figure) => void, corpus: string): Note =>
  (what, value, atMost) =>
    report({ name: `${corpus}, ${what}`, value, unit: 'ms', atMost });

const NEXT_MS = 50;
const MOST_LABELS = 5000;

export const emptyCache = () => void (process.env.CARIAL_CACHE = folderWith());

export const commandMs = (...args: string[]) =>
  timeMs(() => {
    const { status, stderr } = carial(args);
    if (status !== 0) throw new Error(stderr);
  });

export async function timePicks(note: Note, folder: string, strategies = Object.keys(classifierStrategies)) {
  const truth = truthOf(folder);
  for (const strategy of strategies) {
    emptyCache();
    for (const cache of ['cold', 'warm']) {
      const start = performance.now();
      const args = ['--strategy', strategy, '--budget', '100', '--reviews', folderWith()];
      const { offers } = await reviewOverStdio(folder, args, (id) => truth.get(id));
      note(`${strategy}: first pick, ${cache}`, offers[0].receivedAt - start);
      const waits = offers.slice(1).map(({ receivedAt }, i) => receivedAt - offers[i].receivedAt);
      if (cache === 'cold') note(`${strategy}: next pick, 95th percentile`, quantile(waits, 0.95), NEXT_MS);
    }
  }
}

/** Imports the true labels of half the predictions, up to 5,000, and returns the folder of the reviews. */
export async function timeLabels(note: Note, folder: string) {
  const truth = [...truthOf(folder).values()];
  const count = Math.min(MOST_LABELS, truth.length >> 1);
  const files = folderWith({
    'labels.jsonl': jsonLines(truth.slice(0, count).map(({ id, label }) => ({ id, label }))),
  });
  const reviews = folderWith();
  const labels = (action: string, ...args: string[]) =>
    commandMs('labels', action, folder, ...args, '--reviews', reviews);
  note(`import ${count} labels`, await labels('import', path.join(files, 'labels.jsonl')));
  note('export them as training data', await labels('training', '--out', path.join(files, 'training.jsonl')));
  for (const strategy of ['estimate', 'learn', 'dmos', 'pace']) {
    const out = path.join(files, `${strategy}.csv`);
    note(
      `${strategy}: export ${count}`,
      await labels('export', '--strategy', strategy, '--size', `${count}`, '--out', out),
    );
  }
  return reviews;
}

export async function timeLateReview(
  note: Note,
  folder: string,
  reviews: string,
  strategies = Object.keys(classifierStrategies),
) {
  const truth = truthOf(folder);
  const engine = await Engine.open({ folder, reviews });
  for (const strategy of strategies) {
    let snapshot = await shownAfter(engine, 'startReview', { run: strategy, strategy });
    const waits = [];
    while (waits.length < 100)
      waits.push(
        await timeMs(
          async () =>
            (snapshot = await shownAfter(engine, 'answer', { answer: truth.get(snapshot.offer.execution.id) })),
        ),
      );
    note(`${strategy}: the editor's next pick after the labels, 95th percentile`, quantile(waits, 0.95), NEXT_MS);
    if (strategy !== 'learn') continue;
    note('the overview after a verdict', await timeMs(() => corpusApi.overview(engine)));
    note("the estimate's history", await timeMs(() => corpusApi.history(engine)));
    note('undo', await timeMs(() => (editsApi.undo(engine), reviewApi.reviewSnapshot(engine))));
  }
}

export async function timeTable(note: Note, folder: string, reviews: string) {
  emptyCache();
  for (const cache of ['cold', 'warm'])
    note(`carial predictions, ${cache}`, await commandMs('predictions', folder, '--reviews', reviews));
  const engine = await Engine.open({ folder, reviews });
  const rows = (query, offset = 0) =>
    predictionsApi.predictionRows(engine, { query: { sort: 'priority', ...query }, offset, count: 200 });
  const [{ id, prediction }] = engine.corpus.executions.slice(-1);
  const show = () => Promise.all([predictionsApi.predictionSummary(engine), rows({})]);
  await show();
  const sorts = [];
  for (const sort of PREDICTION_SORTS.toReversed()) sorts.push(await timeMs(() => rows({ sort })));
  note('the table: the slowest sort', Math.max(...sorts));
  note('the table: a scroll', await timeMs(() => rows({}, engine.corpus.size >> 1)));
  note('the table: a mark', await timeMs(() => (judge(engine, { id, verdict: 'pass' }), show())));
  note('the table: a filter', await timeMs(() => rows({ predicted: prediction.label })));
  note('the table: a search', await timeMs(() => rows({ search: 'w1a' })));
}

export async function timeSimulation(note: Note, folder: string, strategies = Object.keys(classifierStrategies)) {
  for (const strategy of strategies) {
    const args = ['--truth', path.join(folder, 'truth.jsonl'), '--strategy', strategy, '--seeds', '1', '--quick'];
    note(`${strategy}: simulate one seed, to 10%`, await commandMs('simulate', folder, ...args));
  }
}
