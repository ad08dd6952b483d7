import { quantile, sum } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { drawBelow, seededRandom } from '../random';
import type { Outcome, Truth } from './truth';

const SLIPS = { missedFailure: 0.05, falseFailure: 0.0025 };

export type Reviewer = (index: number) => Outcome;

export const exactReviewer =
  ({ outcomes }: Truth): Reviewer =>
  (index) =>
    outcomes[index];

/** Passes some failures, and fails some passes with a symptom already seen. One seed errs on the same executions. */
export function noisyReviewer(corpus: Corpus, { outcomes }: Truth, seed: number): Reviewer {
  const known = new Map<string, Outcome>();
  return (index) => {
    const outcome = outcomes[index];
    // Streams from 0 up are the strategy's.
    const random = seededRandom(seed, -1 - index);
    if (outcome.failed) {
      if (random() < SLIPS.missedFailure) {
        return { ...outcome, failed: false, symptoms: [], loss: 0, label: corpus.executions[index].prediction?.label };
      }
      for (const name of outcome.symptoms) {
        if (outcome.loss < (known.get(name)?.loss ?? Infinity)) known.set(name, { ...outcome, symptoms: [name] });
      }
      return outcome;
    }
    if (known.size === 0 || random() >= SLIPS.falseFailure) return outcome;
    return { ...[...known.values()][drawBelow(random, known.size)], index, label: undefined };
  };
}

/** Every review costs the median cost more. */
export function withOverhead(corpus: Corpus): Corpus {
  const overhead = quantile(corpus.costs, 0.5);
  const costs = corpus.costs.map((cost) => cost + overhead);
  return { ...corpus, costs, totalCost: sum(costs) };
}
