import { getOrAdd, groupBy, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import { lossQuantile, TAIL, type Interval } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import { defaultSeverity, type Settings } from '../../settings/settings';
import { SAMPLE_MOVE, type BareVerdict, type RegionEstimate, type Strategy } from './strategy';

/** A published strategy, which gives each region one number and no interval. */
export interface PointStrategy extends Pick<Strategy, 'addVerdict' | 'next'> {
  regions(): (Omit<RegionEstimate, 'risk'> & { risk: number })[];
  /** The regions' total, where it is quicker to find than they are. */
  risk?(): number;
}

/** Adds an interval, which treats the verdicts as a sample and always holds the strategy's own estimate. */
export function withInterval(corpus: Corpus, settings: Settings, strategy: PointStrategy): Strategy {
  const failures: BareVerdict[] = [];
  let reviewed = 0;
  let unreviewedWeight = corpus.totalWeight;

  // Fay and Feuer's gamma interval for a sum of rare losses: the upper end allows for one more of the worst.
  function around(estimate: number, sample: readonly BareVerdict[]): Interval {
    const confirmed = sum(sample.map(({ index, loss }) => corpus.weights[index] * loss));
    const total = sum(sample.map(({ loss }) => loss));
    const squares = sum(sample.map(({ loss }) => loss ** 2));
    const worst = sample.reduce((most, { loss }) => Math.max(most, loss), 0) || defaultSeverity(settings).loss;
    const bound = (share: number, mean: number, variance: number): number => {
      const rate = lossQuantile({ mean, variance }, share) / Math.max(1, reviewed);
      return (
        (confirmed + unreviewedWeight * Math.min(rate, settings.severities.at(-1)!.loss)) / (corpus.totalWeight || 1)
      );
    };
    return {
      estimate,
      low: Math.min(estimate, bound(TAIL, total, squares)),
      high: Math.max(estimate, bound(1 - TAIL, total + worst, squares + worst ** 2)),
    };
  }

  return {
    next: (open, random) => strategy.next(open, random),
    addVerdict(verdict) {
      strategy.addVerdict(verdict);
      reviewed++;
      unreviewedWeight -= corpus.weights[verdict.index];
      if (verdict.failed) failures.push(verdict);
    },
    risk: () => around(strategy.risk?.() ?? sum(strategy.regions().map(({ risk }) => risk)), failures),
    regions() {
      const failuresIn = groupBy(failures, ({ symptoms }) => regionKey(symptoms));
      return strategy
        .regions()
        .map((region) => ({ ...region, risk: around(region.risk, failuresIn.get(regionKey(region.symptoms)) ?? []) }));
    },
  };
}

interface Tally {
  symptoms: readonly string[];
  failures: number;
  loss: number;
  sampledFailures: number;
  sampledLoss: number;
}

/** The paper's estimate for its baselines: the unreviewed executions are like those that `move` chose. */
export function sampleMean(corpus: Corpus, move: string): Omit<PointStrategy, 'next'> {
  const tallies = new Map<string, Tally>();
  let sampled = 0;
  let unreviewed = corpus.totalWeight;
  return {
    addVerdict({ index, failed, symptoms, loss, selection }) {
      const weight = corpus.weights[index];
      const sampledWeight = selection.move === move || selection.move === SAMPLE_MOVE ? weight : 0;
      unreviewed -= weight;
      sampled += sampledWeight;
      if (!failed) return;
      const empty = (): Tally => ({ symptoms, failures: 0, loss: 0, sampledFailures: 0, sampledLoss: 0 });
      const tally = getOrAdd(tallies, regionKey(symptoms), empty);
      tally.failures += weight;
      tally.loss += weight * loss;
      tally.sampledFailures += sampledWeight;
      tally.sampledLoss += sampledWeight * loss;
    },
    regions() {
      const scale = sampled > 0 ? unreviewed / sampled : 0;
      return [...tallies.values()].map((tally) => ({
        symptoms: tally.symptoms,
        failures: tally.failures + scale * tally.sampledFailures,
        risk: (tally.loss + scale * tally.sampledLoss) / corpus.totalWeight,
        likely: [],
      }));
    },
  };
}
