import path from 'node:path';
import { range } from '../src/core/base/collections';
import { mean } from '../src/core/base/statistics';
import { inferVerdicts } from '../src/core/predictions/inferred-verdicts';
import { estimatorOf } from '../src/core/predictions/verdicts';
import { classifierStrategies } from '../src/core/strategies';
import { classifierAt, holds, reviewOf, type Classifier } from '../test/support/classifier';
import { SHARED } from '../test/support/files';
import { notesOn, timeLabels, timeLateReview, timePicks, timeSimulation, timeTable } from './classifier-features';
import { generatedClassifiers } from './generate-classifier';
import type { Benchmark, Figure } from './measure';

type Report = (figure: Figure) => void;

const FAILURES_IN_100 = { 'newsgroups-svm': 92, 'reuters-nb': 76, 'digits-mlp': 80 };
const SUBSET = 105;

async function reportSpeed(report: Report, name: string, folder: string) {
  const note = notesOn(report, name);
  await timePicks(note, folder);
  const reviews = await timeLabels(note, folder);
  await timeTable(note, folder, reviews);
  await timeLateReview(note, folder, reviews);
  await timeSimulation(note, folder);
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
    ...inferVerdicts(estimatorOf(reviewOf(classifier, strategy, 100).reviewed).model),
  ]);
  for (const verdict of ['pass', 'fail']) {
    const own = marks.filter(([, { failed }]) => failed === (verdict === 'fail'));
    const right = mean(own.map(([index]) => Number(truth.get(corpus.executions[index].id).verdict === verdict)));
    const opening = `${name}: ${own.length} inferred ${verdict} marks`;
    report({ name: `${opening}, right`, value: 100 * right, unit: '%' });
    report({ name: `${opening}, stated chance`, value: 100 * mean(own.map(([, { chance }]) => chance)), unit: '%' });
  }
}

const benchmark: Benchmark = async (report, { large }) => {
  for (const [name, atLeast] of Object.entries(FAILURES_IN_100)) {
    const folder = path.join(SHARED, 'classifiers', name);
    await reportSpeed(report, name, folder);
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
  if (large) for (const [name, folder] of generatedClassifiers()) await reportSpeed(report, name, folder);
};

export default benchmark;
