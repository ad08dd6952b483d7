import { getOrAdd } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { regionKey } from '../review/verdict';
import { SAMPLE_MOVE } from '../strategies/strategy';
import type { PointStrategy } from './with-interval';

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
  let unobserved = corpus.totalWeight;
  return {
    observe({ index, failed, symptoms, loss, selection }) {
      const weight = corpus.weights[index];
      const sampledWeight = selection.move === move || selection.move === SAMPLE_MOVE ? weight : 0;
      unobserved -= weight;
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
      const scale = sampled > 0 ? unobserved / sampled : 0;
      return [...tallies.values()].map((tally) => ({
        symptoms: tally.symptoms,
        failures: tally.failures + scale * tally.sampledFailures,
        risk: (tally.loss + scale * tally.sampledLoss) / corpus.totalWeight,
        likely: [],
      }));
    },
  };
}
