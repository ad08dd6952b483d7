import fc from 'fast-check';
import assert from 'node:assert/strict';
import { range, sum } from '../../../src/core/base/collections';
import { seededRandom, shuffled } from '../../../src/core/base/random';
import { defaultSettings } from '../../../src/core/settings/settings';
import { ClassifierEstimator } from '../../../src/core/strategies/classifier/estimator';
import { drawForSurvey } from '../../../src/core/strategies/classifier/learning';
import { classifierAt, TICKETS } from '../../support/classifier';

const LOSS = 10;

/** Any verdicts, true or not, and chosen in any way. */
const reviews = fc.record({
  seed: fc.nat(),
  count: fc.integer({ min: 0, max: 499 }),
  failing: fc.constantFrom(0, 0.1, 0.9, 1),
  probability: fc.constantFrom(undefined, 1e-9, 0.002, 1),
});

function verdictsOf({ seed, count, failing, probability }) {
  const random = seededRandom(seed);
  return shuffled(random, range(500))
    .slice(0, count)
    .map((index) => {
      const failed = random() < failing;
      const selection = { move: 'any', probability: random() < 0.5 ? probability : undefined };
      const label = failed ? [undefined, 'billing', 'unheard of'][index % 3] : undefined;
      return {
        index,
        failed,
        unsure: random() < 0.1,
        symptoms: failed ? [`${label}`] : [],
        loss: LOSS * Number(failed),
        label,
        selection,
      };
    });
}

describe("a classifier's estimator", () => {
  let corpus;
  before(async () => ({ corpus } = await classifierAt(TICKETS)));

  function estimatorAfter(verdicts, afterEach = (_: ClassifierEstimator): unknown => undefined) {
    const estimator = new ClassifierEstimator(corpus, defaultSettings());
    for (const verdict of verdicts) {
      estimator.addVerdict(verdict);
      afterEach(estimator);
    }
    return estimator;
  }

  it('stays within what the verdicts leave possible', () => {
    const property = fc.property(reviews, (review) => {
      const verdicts = verdictsOf(review);
      const estimator = estimatorAfter(verdicts);
      const failures = verdicts.filter(({ failed }) => failed).length;
      const assertWithin = ({ low, estimate, high }, least: number, most: number) =>
        assert.ok(
          least - 1e-9 <= low && low <= estimate && estimate <= high && high <= most + 1e-9,
          `${[low, estimate, high]}`,
        );
      assertWithin(estimator.accuracy(), (review.count - failures) / 500, 1 - failures / 500);
      assertWithin(estimator.risk(), (LOSS * failures) / 500, 8000);
      for (const { accuracy } of estimator.classAccuracy()) assertWithin(accuracy, 0, 1);
      assert.ok(sum(estimator.regions().map((region) => region.failures)) >= failures - 1e-9);
      assert.ok(estimator.model.localChances.every((chance) => chance >= 0 && chance <= 1));
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('is the same after a replay as when it was asked after every verdict', () => {
    const property = fc.property(reviews, (review) => {
      const verdicts = verdictsOf(review);
      const [asked, replayed] = [estimatorAfter(verdicts, ({ model }) => model.localChances), estimatorAfter(verdicts)];
      assert.deepEqual(asked.model.localChances, replayed.model.localChances);
      assert.deepEqual(asked.risk(), replayed.risk());
    });
    fc.assert(property, { seed: 1, numRuns: 6 });
  });

  it('draws each open prediction with the probability that it states', () => {
    const open = fc.uniqueArray(fc.nat(499), { minLength: 1, maxLength: 8 });
    const property = fc.property(reviews, open, (review, indices) => {
      const { model } = estimatorAfter(verdictsOf(review));
      const mask = new Uint8Array(500).map((_, index) => Number(indices.includes(index)));
      const draws = range(500).map((step) => drawForSurvey(model, mask, () => (step + 0.5) / 500));
      assert.deepEqual(new Set(draws.map(({ index }) => index)), new Set(indices));
      for (const index of indices) {
        const own = draws.filter((draw) => draw.index === index);
        assert.ok(Math.abs(own.length / 500 - own[0].probability) <= 1 / 500);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});
