import path from 'node:path';
import { inferMarks } from '../src/core/classifier/inferred-marks';
import { estimatorOf } from '../src/core/classifier/retraining';
import { maxBy, mean, quantile, range, sum } from '../src/core/collections';
import { drawBelow, seededRandom } from '../src/core/random';
import { classifierStrategies } from '../src/core/strategies/classifier';
import { predictionsApi } from '../src/node/engine/api/predictions';
import { classifierAt, holds, reviewOf, type Classifier } from '../test/support/classifier';
import { reviewOverStdio } from '../test/support/cli';
import { engineAt, judge } from '../test/support/engine';
import { folderWith, jsonLines, SHARED, truthOf } from '../test/support/files';
import { timeMs, type Benchmark, type Figure } from './measure';

type Report = (figure: Figure) => void;

const FAILURES_IN_100 = { 'newsgroups-svm': 92, 'reuters-nb': 76, 'digits-mlp': 80 };
const SUBSET = 105;

async function reportSpeed(report: Report, name: string, folder: string, strategy: string, hasTargets = true) {
  const truth = truthOf(folder);
  // An empty cache, so that the first pick includes the whole analysis.
  process.env.CARIAL_CACHE = folderWith();
  const start = performance.now();
  const args = ['--strategy', strategy, '--budget', '100', '--reviews', folderWith()];
  const { offers } = await reviewOverStdio(folder, args, (id) => truth.get(id));
  const waits = offers.slice(1).map(({ receivedAt }, i) => receivedAt - offers[i].receivedAt);
  const [first, next] = hasTargets ? [['dmos', 'pace'].includes(strategy) ? 10_000 : 3000, 50] : [];
  report({
    name: `${name}, ${strategy}: first pick, whole process`,
    value: offers[0].receivedAt - start,
    unit: 'ms',
    atMost: first,
  });
  report({
    name: `${name}, ${strategy}: next pick, 95th percentile`,
    value: quantile(waits, 0.95),
    unit: 'ms',
    atMost: next,
  });
}

/** Against random sampling by the normal approximation. */
function reportEstimate(report: Report, name: string, classifier: Classifier, strategy: string, seeds: number) {
  const { accuracy } = classifier;
  const deviation = Math.sqrt((accuracy * (1 - accuracy)) / SUBSET);
  const intervals = range(seeds).map((seed) =>
    reviewOf(classifier, strategy, SUBSET, { seed: seed + 1 }).model.accuracy(),
  );
  const ours = strategy === 'estimate' || undefined;
  const error =
    mean(intervals.map(({ estimate }) => Math.abs(estimate - accuracy))) / (deviation * Math.sqrt(2 / Math.PI));
  const width = mean(intervals.map(({ low, high }) => high - low)) / (2 * 1.645 * deviation);
  const held = 100 * mean(intervals.map((interval) => Number(holds(interval, accuracy))));
  report({
    name: `${name}, ${strategy}: error against random, ${seeds} seeds`,
    value: error,
    unit: 'x',
    atMost: ours && 0.8,
  });
  report({ name: `${name}, ${strategy}: interval's width against random`, value: width, unit: 'x', atMost: ours && 1 });
  report({ name: `${name}, ${strategy}: interval holds the truth`, value: held, unit: '%', atLeast: ours && 85 });
}

function reportInferredMarks(report: Report, name: string, classifier: Classifier) {
  const { corpus, truth } = classifier;
  const marks = ['learn', 'estimate', 'random'].flatMap((strategy) => [
    ...inferMarks(estimatorOf(reviewOf(classifier, strategy, 100).reviewed).model),
  ]);
  for (const verdict of ['pass', 'fail']) {
    const own = marks.filter(([, { failed }]) => failed === (verdict === 'fail'));
    const right = mean(own.map(([index]) => Number(truth.get(corpus.executions[index].id).verdict === verdict)));
    const opening = `${name}: ${own.length} inferred ${verdict} marks`;
    report({ name: `${opening}, right`, value: 100 * right, unit: '%' });
    report({ name: `${opening}, stated chance`, value: 100 * mean(own.map(([, { chance }]) => chance)), unit: '%' });
  }
}

/** Ten overlapping classes, each with an embedding's centre and words of its own. */
function generateClassifier(count: number, withText: boolean): string {
  const random = seededRandom(1);
  const labels = range(10).map(String);
  const noise = () => random() + random() + random() - 1.5;
  const item = (id: string) => {
    const actual = drawBelow(random, 10);
    const embedding = range(32).map((d) => Number((noise() + (d === actual ? 1.7 : 0)).toFixed(3)));
    const words = range(30).map(
      (i) => `w${Math.floor(20_000 ** random())}${i % 6 ? '' : `c${maxBy(range(10), (d) => embedding[d] + noise())}`}`,
    );
    const odds = labels.map((_, d) => Math.exp(4 * embedding[d]));
    const probabilities = Object.fromEntries(
      labels.map((label, d) => [label, Number((odds[d] / sum(odds)).toPrecision(3))]),
    );
    const prediction = { label: maxBy(labels, (label) => probabilities[label]), probabilities };
    return { id, label: labels[actual], prediction, ...(withText ? { inputText: words.join(' ') } : { embedding }) };
  };
  const items = range(count).map((i) => item(`e${i}`));
  return folderWith({
    'executions.jsonl': jsonLines(items.map(({ label, ...execution }) => execution)),
    'training.jsonl': jsonLines(range(5000).map((i) => ({ ...item(`t${i}`), prediction: undefined }))),
    'truth.jsonl': jsonLines(
      items.map(({ id, label, prediction }) => ({ id, label, verdict: label === prediction.label ? 'pass' : 'fail' })),
    ),
  });
}

async function reportScale(report: Report, count: number, withText: boolean) {
  const name = `${count} with ${withText ? 'text' : 'embeddings'}`;
  const folder = generateClassifier(count, withText);
  for (const strategy of ['learn', 'dmos']) await reportSpeed(report, name, folder, strategy, false);
  const engine = await engineAt(folder);
  const rows = (sort, offset = 0) => predictionsApi.predictionRows(engine, { query: { sort }, offset, count: 200 });
  await rows('confidence');
  const works = {
    sort: () => rows('priority'),
    scroll: () => rows('priority', count / 2),
    mark: () => (judge(engine, { id: 'e1', verdict: 'pass' }), rows('priority')),
  };
  for (const [act, work] of Object.entries(works))
    report({ name: `${name}: the table's rows after a ${act}`, value: await timeMs(work), unit: 'ms' });
}

const benchmark: Benchmark = async (report, { large }) => {
  for (const [name, atLeast] of Object.entries(FAILURES_IN_100)) {
    const folder = path.join(SHARED, 'classifiers', name);
    for (const strategy of Object.keys(classifierStrategies)) await reportSpeed(report, name, folder, strategy);
    const classifier = await classifierAt(folder);
    for (const strategy of Object.keys(classifierStrategies)) {
      const value = reviewOf(classifier, strategy, 100).failures;
      report({
        name: `${name}, ${strategy}: failures in 100 picks`,
        value,
        unit: '',
        atLeast: strategy === 'learn' ? atLeast : undefined,
      });
    }
    reportEstimate(report, name, classifier, 'estimate', 200);
    for (const strategy of ['dmos', 'pace']) reportEstimate(report, name, classifier, strategy, large ? 200 : 20);
    reportInferredMarks(report, name, classifier);
  }
  for (const withText of [false, true]) await reportScale(report, large ? 100_000 : 10_000, withText);
};

export default benchmark;
