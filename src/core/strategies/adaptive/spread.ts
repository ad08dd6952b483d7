import { sum } from '../../base/collections';
import type { Moments } from '../../base/statistics';
import { TUNING } from '../../settings/tuning';
import type { Evidence } from './evidence';
import type { Trigger } from './triggers';

const { verdictNoise, halfTrusted } = TUNING.spread;

/** `chance` is that of showing the trigger's symptom, and `worst` that of this being the worst it shows. */
type Visitor = (index: number, chance: number, worst: number) => void;

/** Carries triggers over to the unreviewed executions. They must come worst first, since a failure's loss is its worst. */
export class Spread {
  /** For each execution, the chance that none of the triggers so far makes it fail. */
  readonly spared: Float64Array;
  /** For each execution, the expected square of its loss. */
  readonly squaredLoss: Float64Array;
  /** For each execution, how much its verdict would take from the variance of the total loss. */
  readonly insight: Float64Array;
  private readonly chances: Float64Array;
  private readonly covariances: Float64Array;
  private readonly touched: Uint32Array;

  constructor(private readonly evidence: Evidence) {
    const { size } = evidence.corpus;
    [this.spared, this.squaredLoss, this.insight, this.chances, this.covariances] = [0, 0, 0, 0, 0].map(
      () => new Float64Array(size),
    );
    this.touched = new Uint32Array(size);
    this.reset();
  }

  reset(): void {
    this.spared.fill(1);
    this.squaredLoss.fill(0);
    this.insight.fill(0);
  }

  /**
   * Gives the moments of the loss that a trigger adds. A candidate's stake is the loss if all its unreviewed holders
   * failed, so the mean is Σ chance × rate × stake. The variance has three sources: which candidate it is, its rate,
   * and each execution's own luck.
   */
  add({ symptom, candidates }: Trigger, visit?: Visitor): Moments {
    const { loss, failures } = symptom;
    const unreviewed = this.evidence.exposedTo(symptom);
    const { offsets, items } = this.evidence.features.holders;
    const { spared, squaredLoss, insight, chances, covariances, touched } = this;
    const stakes = candidates.map(({ feature }) => {
      let weight = 0;
      for (let at = offsets[feature]; at < offsets[feature + 1]; at++)
        weight += unreviewed[items[at]] * spared[items[at]];
      return weight * loss;
    });
    const mean = sum(candidates.map(({ chance, rate }, position) => chance * rate * stakes[position]));
    let variance = -(mean ** 2);
    let touchedCount = 0;
    candidates.forEach(({ feature, chance, rate, rateVariance }, position) => {
      const stake = stakes[position];
      variance += chance * (rate ** 2 + rateVariance) * stake ** 2;
      const covariance = chance * (rate * (rate * stake - mean) + rateVariance * stake);
      for (let at = offsets[feature]; at < offsets[feature + 1]; at++) {
        const index = items[at];
        if (unreviewed[index] === 0) continue;
        if (chances[index] === 0) touched[touchedCount++] = index;
        chances[index] += chance * rate;
        covariances[index] += covariance;
      }
    });
    for (let at = 0; at < touchedCount; at++) {
      const index = touched[at];
      const chance = chances[index];
      const doubt = chance * (1 - chance);
      const own = unreviewed[index] * spared[index] * loss;
      variance += own ** 2 * doubt;
      insight[index] += (covariances[index] + own * doubt) ** 2 / (doubt + verdictNoise);
      squaredLoss[index] += spared[index] * chance * loss ** 2;
      visit?.(index, chance, spared[index] * chance);
      spared[index] *= 1 - chance;
      chances[index] = covariances[index] = 0;
    }
    variance = Math.max(0, variance);
    if (candidates[0].failures > 0) return { mean, variance };
    // Only picked failures suggest it. These are the moments of a loss that is real with chance `trust`, and else 0.
    const trust = failures.length / (failures.length + halfTrusted);
    return { mean: trust * mean, variance: trust * (variance + (1 - trust) * mean ** 2) };
  }
}
