import { sum } from '../../base/collections';
import { mapInterval, shareInterval, type Interval } from '../../base/statistics';
import type { BareVerdict } from '../common/strategy';
import type { FailureModel } from './failure-model';

/** The model's own total is trusted like a sample that shows this many failures: to within a factor of two or so. */
const MODEL_WORTH_FAILURES = 3;
/** Nor can it vouch for a failure rate below this one. */
const LEAST_VOUCHED_RATE = 0.005;
/** The model is fitted to the very draws that judge it, so its errors on them understate the variance. */
const OVERFIT = 1.3;
/**
 * How far the ends give way where no draws check the model. A hunt can leave far fewer failures than the model expects,
 * and for each one that it found there may be some that the model is blind to.
 */
const UNCHECKED = { fewer: 0.7, blind: 0.5 };

/** A number of failures among the predictions that have no verdict. */
export interface Tally {
  /** What the model expects. */
  modelled: number;
  /** What the random draws say that it is off by. */
  correction: number;
}

/** Sums over the predictions that have no verdict. */
function totalsOf(weights: Uint32Array, chances: Float64Array, reviewed: Uint8Array) {
  let unreviewedWeight = 0;
  let modelled = 0;
  let deviations = 0;
  for (let i = 0; i < weights.length; i++) {
    if (reviewed[i]) continue;
    unreviewedWeight += weights[i];
    modelled += weights[i] * chances[i];
    deviations += weights[i] * Math.sqrt(chances[i] * (1 - chances[i]));
  }
  return { unreviewedWeight, modelled, deviations };
}

/**
 * What the random draws among the verdicts, whichever strategy made them, say of the predictions that have none.
 * The model's total is corrected by its errors on the draws, each weighted by the inverse of its probability.
 */
export class Survey {
  /** Each draw, and how many predictions without a verdict it stands for. */
  readonly draws: { verdict: BareVerdict; standsFor: number }[];
  readonly unreviewedWeight: number;
  readonly failures: Tally;
  /** The size of a simple random sample that would be as precise as the draws. */
  private readonly worth: number = 0;
  /** What one more of this design's draws would add to that. */
  private readonly worthOfDraw: number;
  private readonly unreviewed: number;
  /** The confirmed failure rate over the one that the model expects of the rest. */
  private readonly foundPerModelled: number;

  constructor({ corpus, chances, reviewed, verdicts }: FailureModel) {
    const { size, weights } = corpus;
    const { unreviewedWeight, modelled, deviations } = totalsOf(weights, chances, reviewed);
    this.unreviewed = size - verdicts.length;
    this.unreviewedWeight = unreviewedWeight;
    const found = sum(verdicts.map(({ index, failed }) => (failed ? weights[index] : 0)));
    this.foundPerModelled = modelled && found / corpus.totalWeight / (modelled / unreviewedWeight);
    const drawn = verdicts.filter(({ selection }) => selection.probability !== undefined);
    const inverse = ({ index, selection }: BareVerdict): number => weights[index] / selection.probability!;
    const scale = unreviewedWeight / sum(drawn.map(inverse));
    this.draws = drawn.map((verdict) => ({ verdict, standsFor: scale * inverse(verdict) }));

    let [correction, variance] = [0, 0];
    for (const { verdict, standsFor } of this.draws) {
      const chance = chances[verdict.index];
      const error = Number(verdict.failed) - chance;
      correction += standsFor * error;
      // A few draws seldom show the rare surprise, so the errors seen are averaged with the errors expected.
      variance += (standsFor ** 2 * (error ** 2 + chance * (1 - chance))) / 2;
    }
    this.failures = { modelled, correction };
    const spread = modelled * (unreviewedWeight - modelled);
    this.worthOfDraw = spread / deviations ** 2 || 0;
    // Under the model, no design can beat Neyman's.
    if (variance > 0) this.worth = Math.min(spread / variance, drawn.length * this.worthOfDraw);
  }

  /** The failures of some kind among `population` of the predictions that have no verdict. */
  count({ modelled, correction }: Tally, population: number): number {
    if (population <= 0) return 0;
    const drawWorth = (this.worth * population) / this.unreviewedWeight;
    const trust = drawWorth / (drawWorth + modelWorth(modelled / population));
    return Math.min(population, Math.max(0, modelled + trust * correction));
  }

  /** The count with its interval. */
  estimate(tally: Tally, population = this.unreviewedWeight): Interval {
    if (population <= 0) return { estimate: 0, low: 0, high: 0 };
    const part = population / this.unreviewedWeight;
    const worth = this.worth * part + modelWorth(tally.modelled / population);
    // Even a rate that is known exactly leaves the count among few predictions to chance.
    const sampleSize = 1 / (OVERFIT / worth + 1 / (this.unreviewed * part));
    const interval = shareInterval(this.count(tally, population) / population, sampleSize);
    const unchecked = (1 - (this.worth * part) / worth) ** 2;
    const blind = this.foundPerModelled * (tally.modelled / population);
    const low = interval.low * (1 - UNCHECKED.fewer * unchecked);
    const high = Math.min(1, interval.high + UNCHECKED.blind * unchecked * blind);
    return mapInterval({ ...interval, low, high }, (share) => share * population);
  }

  /** The share by which the interval would narrow after more verdicts, of which `draws` are random. */
  narrowing(verdicts: number, draws: number): number {
    if (verdicts >= this.unreviewed) return 1;
    const worth = this.worth + modelWorth(this.failures.modelled / this.unreviewedWeight);
    return 1 - (1 - verdicts / this.unreviewed) * Math.sqrt(worth / (worth + draws * this.worthOfDraw));
  }
}

const modelWorth = (rate: number): number =>
  MODEL_WORTH_FAILURES / (Math.max(0, Math.min(rate, 1 - rate)) + LEAST_VOUCHED_RATE);
