import assert from 'node:assert/strict';
import path from 'node:path';
import { embeddingsOf } from '../../src/core/analysis/embedding/embeddings';
import { meanVector, nearestTo } from '../../src/core/analysis/embedding/vectors';
import { groupBy, range } from '../../src/core/base/collections';
import { seededRandom, shuffled } from '../../src/core/base/random';
import { mean } from '../../src/core/base/statistics';
import { classifierAt, holds, reviewOf, type Classifier } from '../support/classifier';
import { SHARED } from '../support/files';

const FAILURES_IN_100 = {
  'newsgroups-svm': { confidence: 84, atLeast: 92 },
  'reuters-nb': { confidence: 51, atLeast: 76 },
  'digits-mlp': { confidence: 57, atLeast: 80 },
};

for (const [name, { confidence, atLeast }] of Object.entries(FAILURES_IN_100)) {
  describe(`the classifier ${name}`, () => {
    let classifier: Classifier;
    before(async () => (classifier = await classifierAt(path.join(SHARED, 'classifiers', name))));

    it(`shows ${confidence} failures in 100 picks by confidence, and at least ${atLeast} by default`, () => {
      assert.equal(reviewOf(classifier, 'confidence', 100).failures, confidence);
      const { failures, model } = reviewOf(classifier, undefined, 100);
      assert.ok(failures >= atLeast, `${failures}`);
      assert.ok(holds(model.accuracy(), classifier.accuracy));
    });

    // Too few seeds to tell the targets from near misses, which the benchmark does. This catches a broken design.
    it('has its accuracy estimated better than by a random sample', () => {
      const { accuracy } = classifier;
      const deviation = Math.sqrt((accuracy * (1 - accuracy)) / 105);
      const intervals = range(30).map((seed) => reviewOf(classifier, 'estimate', 105, { seed }).model.accuracy());
      assert.ok(mean(intervals.map(({ estimate }) => Math.abs(estimate - accuracy))) < 0.8 * deviation);
      assert.ok(mean(intervals.map((interval) => Number(holds(interval, accuracy)))) >= 0.8);
      assert.ok(mean(intervals.map(({ low, high }) => high - low)) < 2 * 1.645 * deviation);
    });

    if (name !== 'newsgroups-svm') return;
    it('has embeddings in which 72% of the 50 nearest to five posts share their newsgroup', () => {
      const { corpus, truth } = classifier;
      const { executions } = embeddingsOf(corpus);
      const groupOf = (index: number) => truth.get(corpus.executions[index].id).label;
      const random = seededRandom(1);
      const hits = [...groupBy(range(corpus.size), groupOf)].flatMap(([group, members]) =>
        range(10).flatMap(() => {
          const five = shuffled(random, members).slice(0, 5);
          const others = Uint8Array.from(range(corpus.size), (index) => Number(!five.includes(index)));
          return nearestTo(executions, meanVector(executions, five), 50, others).map(({ index }) =>
            Number(groupOf(index) === group),
          );
        }),
      );
      assert.ok(mean(hits) >= 0.72, `${mean(hits)}`);
    });
  });
}
