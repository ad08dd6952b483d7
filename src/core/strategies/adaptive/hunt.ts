import { addToFeatures, featuresOf, sumsOver } from '../../analysis/features/features';
import { memoize } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { TUNING } from '../../settings/tuning';
import type { Evidence } from './evidence';

const { unreliability, costPower } = TUNING.hunt;

/** The chance that a feature would show an unseen symptom at its next trial. */
export const suspicion = ({ features, trialsWith }: Evidence, feature: number, moreTrials = 0): number =>
  (features.priors[feature] * unreliability) / (unreliability + trialsWith[feature] + moreTrials);

const pricesOf = memoize(({ costs, totalCost, size }: Corpus): Float64Array =>
  costs.map((cost) => (cost / (totalCost / size)) ** costPower),
);

/** Each execution's novelty before any verdict, raised a little so that rounding cannot put it below the true sum. */
const firstBounds = kept('novelty', (corpus: Corpus): Float64Array => {
  const features = featuresOf(corpus);
  return sumsOver(features, features.priors).map((bound) => bound * (1 + 1e-9));
});

/** Looks for new symptoms where the most untried features can be had for the least cost. */
export class Hunt {
  /** Novelty only falls, so an old value bounds it, and few executions need a new one at each step. */
  private readonly bounds: Float64Array;
  readonly prices: Float64Array;
  private readonly skipped = new Set<number>();
  private readonly skipsWith: Float64Array;

  constructor(private readonly evidence: Evidence) {
    this.bounds = firstBounds(evidence.corpus).slice();
    this.prices = pricesOf(evidence.corpus);
    this.skipsWith = new Float64Array(evidence.features.count);
  }

  /** A skip says nothing of the risk, but the reviewer would skip the same thing again. So the hunt takes it as tried. */
  avoid(skipped: readonly number[]): void {
    const { corpus, features } = this.evidence;
    if (skipped.filter((index) => this.skipped.has(index)).length < this.skipped.size) {
      this.skipped.clear();
      this.skipsWith.fill(0);
      this.bounds.set(firstBounds(corpus));
    }
    for (const index of skipped) {
      if (!this.skipped.has(index)) addToFeatures(features, index, this.skipsWith, 1);
      this.skipped.add(index);
    }
  }

  worthOf(feature: number): number {
    return suspicion(this.evidence, feature, this.skipsWith[feature]);
  }

  /** The open execution with the most novelty for its price, and that ratio. */
  best(open: ArrayLike<number>): { index: number; value: number } {
    const { bounds, prices } = this;
    let best = { index: -1, value: -1 };
    for (let index = 0; index < open.length; index++) {
      if (!open[index] || bounds[index] / prices[index] <= best.value) continue;
      const value = (bounds[index] = this.novelty(index)) / prices[index];
      if (value > best.value) best = { index, value };
    }
    return best;
  }

  /** The share of all defects that an execution is expected to show for the first time. */
  private novelty(index: number): number {
    const { offsets, items } = this.evidence.features.ofExecution;
    let total = 0;
    for (let at = offsets[index]; at < offsets[index + 1]; at++) total += this.worthOf(items[at]);
    return total;
  }
}
