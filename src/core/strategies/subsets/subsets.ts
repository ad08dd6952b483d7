import { getOrAdd, memoize, range } from '../../base/collections';
import { plural } from '../../base/format';
import { seededRandom, shuffled } from '../../base/random';
import type { Interval } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import { classifierKind } from '../classifier/kind';
import { PlainSample } from '../classifier/plain-sample';
import { sampleMean, withInterval } from '../common/point-estimates';
import type { Strategy, StrategyKind } from '../common/strategy';
import { dmosSubset } from './dmos';
import { paceSubset } from './pace';

const USUAL_SUBSET = 100;
/** A longer review takes several subsets, one after another. */
const LARGEST_SUBSET = 1000;

/** A chosen subset is no random sample, so its interval also spans the one that holds however verdicts were chosen. */
const widened = (own: Interval, other: Interval): Interval => ({
  estimate: own.estimate,
  low: Math.min(own.low, other.low),
  high: Math.max(own.high, other.high),
});

/** Chooses a whole subset at once, and estimates as the papers do: by the subset's own share of failures. */
function subsetKind(description: string, purpose: string, choose: typeof dmosSubset): StrategyKind {
  const plansOf = memoize((_: Corpus) => new Map<string, number[][]>());
  return classifierKind({
    description,
    needs: ['likeness'],
    create(estimator, { seed, plannedReviews = USUAL_SUBSET }, settings) {
      const { corpus } = estimator;
      const size = Math.ceil(plannedReviews / Math.ceil(plannedReviews / LARGEST_SUBSET));
      const subsets = getOrAdd(plansOf(corpus), `${seed} ${size}`, (): number[][] => []);
      function plan(): number[] {
        const taken = new Set(subsets.flat());
        const left = range(corpus.size).filter((index) => !taken.has(index));
        const random = seededRandom(seed, -1 - subsets.length);
        // Shuffled, so that a review that stops early has not seen just some of the clusters.
        return shuffled(random, left.length <= size ? left : choose(corpus, left, size, random));
      }
      const next: Strategy['next'] = (open) => {
        for (let round = 0; ; round++) {
          const subset = (subsets[round] ??= plan());
          const index = subset.find((member) => open[member]);
          if (index === undefined) continue;
          return {
            index,
            move: 'subset',
            why: `It is in a subset of ${plural(subset.length, 'prediction')} ${purpose}.`,
          };
        }
      };
      const sample = new PlainSample(corpus, 'subset');
      const plain = withInterval(corpus, settings, { ...sampleMean(corpus, 'subset'), next });
      return {
        next,
        addVerdict(verdict) {
          for (const part of [estimator, sample, plain]) part.addVerdict(verdict);
        },
        risk: () => (sample.accuracy() ? widened(plain.risk(), estimator.risk()) : estimator.risk()),
        regions: () => (sample.accuracy() ? plain : estimator).regions(),
        accuracy: () => widened(sample.accuracy() ?? estimator.accuracy(), estimator.accuracy()),
        classAccuracy() {
          const own = new Map(sample.classAccuracy().map(({ label, accuracy }) => [label, accuracy]));
          return estimator
            .classAccuracy()
            .map(({ label, accuracy }) => ({ label, accuracy: widened(own.get(label) ?? accuracy, accuracy) }));
        },
      };
    },
  });
}

export const subsetStrategies = {
  dmos: subsetKind(
    'A subset that mirrors the predicted labels of each cluster (DMOS).',
    'chosen to mirror the predicted labels of each cluster',
    dmosSubset,
  ),
  pace: subsetKind(
    'A subset of each cluster’s prototypes and some outliers (PACE).',
    'made of each cluster’s prototypes and some outliers',
    paceSubset,
  ),
};
