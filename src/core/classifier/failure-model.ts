import { getOrAdd, memoize } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { cholesky, solveFactored } from '../embedding/cholesky';
import { similarityTo, vectorAt, zeroVectors, type Vectors } from '../embedding/vectors';
import type { Observation } from '../strategies/strategy';
import { evidenceOf, RIVALS } from './evidence';
import { neighboursOf } from './neighbours';
import { predictionsOf } from './predictions';

/** How far verdicts are expected to move each part of the log odds: the variances of their priors. */
const VARIANCE = { overall: 0.1, slope: 0.01, band: 0.3, source: 0.1, confusion: 0.5, neighbour: 1 };
const NEWTON_STEPS = 8;
/** Prior log odds around which verdicts shift the chances. */
const BANDS = [-6, -3, 0, 3];
const BAND_WIDTH = 3;

/**
 * What the verdicts are fitted to. Each feature but the first two is 0 far from where it applies: a review of doubtful
 * predictions says little of the sure ones, and a straight line through it would be badly off among them.
 */
const featuresOf = memoize((corpus: Corpus): { features: Vectors; variances: number[] } => {
  const { logOdds, leanings, sources } = evidenceOf(corpus);
  const variances = [VARIANCE.overall, VARIANCE.slope, ...BANDS.map(() => VARIANCE.band), ...sources.map(() => VARIANCE.source)];
  const features = zeroVectors(corpus.size, variances.length);
  logOdds.forEach((prior, index) => {
    const place = Math.min(BANDS.at(-1)!, Math.max(BANDS[0], prior));
    const bands = BANDS.map((band) => Math.max(0, 1 - Math.abs(place - band) / BAND_WIDTH));
    const doubtful = 1 - bands[0] - bands[1];
    features.values.set(
      [1, place, ...bands, ...vectorAt(leanings, index).map((leaning) => doubtful * leaning)],
      index * variances.length,
    );
  });
  return { features, variances };
});

const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

const weightOf = ({ unsure }: Observation): number => (unsure ? 0.5 : 1);

/** A shift in log odds that some verdicts have in common, after one Newton step from none. */
class Shift {
  private gradient = 0;
  private curvature = 0;

  add(observation: Observation, chance: number): void {
    this.gradient += weightOf(observation) * (Number(observation.failed) - chance);
    this.curvature += weightOf(observation) * chance * (1 - chance);
  }

  size(variance: number): number {
    return this.gradient / (1 / variance + this.curvature);
  }
}

/** The chance that each prediction is wrong: a logistic regression that starts from the evidence and is refitted to the verdicts. */
export class FailureModel {
  readonly observations: Observation[] = [];
  /** 1 for each execution that has a verdict. */
  readonly observed: Uint8Array;
  private fitted?: { logOdds: Float64Array; chances: Float64Array };
  private steered?: Float64Array;

  constructor(readonly corpus: Corpus) {
    this.observed = new Uint8Array(corpus.size);
  }

  observe(observation: Observation): void {
    this.observations.push(observation);
    this.observed[observation.index] = 1;
    this.fitted = this.steered = undefined;
  }

  /** From the few weights that all predictions share. Estimates rest on these, since they cannot follow single verdicts. */
  get chances(): Float64Array {
    return (this.fitted ??= this.fit()).chances;
  }

  /** Also moved by the verdicts on each prediction's neighbours and on its likeliest confusion. */
  get localChances(): Float64Array {
    return (this.steered ??= this.steer());
  }

  private fit(): { logOdds: Float64Array; chances: Float64Array } {
    const prior = evidenceOf(this.corpus).logOdds;
    const { features, variances } = featuresOf(this.corpus);
    const { values, dimensions: size } = features;
    const weights = new Float32Array(size);
    const logOddsAt = (index: number): number => prior[index] + similarityTo(features, index, weights);
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const gradient = weights.map((weight, i) => -weight / variances[i]);
      const curvature = new Float64Array(size * size);
      variances.forEach((variance, i) => (curvature[i * size + i] = 1 / variance));
      for (const observation of this.observations) {
        const { index, failed } = observation;
        const row = index * size;
        const chance = logistic(logOddsAt(index));
        const error = weightOf(observation) * (Number(failed) - chance);
        // Never flatter than the error: where the model is sure and wrong, a plain Newton step would overshoot.
        const bend = Math.max(weightOf(observation) * chance * (1 - chance), Math.abs(error) / 4);
        for (let i = 0; i < size; i++) {
          gradient[i] += error * values[row + i];
          for (let j = 0; j <= i; j++) curvature[i * size + j] += bend * values[row + i] * values[row + j];
        }
      }
      solveFactored(cholesky(curvature, size), gradient);
      for (let i = 0; i < size; i++) weights[i] += gradient[i];
    }
    const logOdds = new Float64Array(prior.length);
    const chances = new Float64Array(prior.length);
    for (let index = 0; index < prior.length; index++) chances[index] = logistic((logOdds[index] = logOddsAt(index)));
    return { logOdds, chances };
  }

  private steer(): Float64Array {
    const { logOdds, chances } = (this.fitted ??= this.fit());
    const { labels, labelAt } = predictionsOf(this.corpus);
    const { rivals } = evidenceOf(this.corpus);
    const { peers, wordmates } = neighboursOf(this.corpus);
    const confusionAt = (index: number): number => labelAt[index] * labels.length + rivals[index * RIVALS];
    const byConfusion = new Map<number, Shift>();
    const byNeighbour = new Map<number, Shift>();
    for (const observation of this.observations) {
      const { index } = observation;
      getOrAdd(byConfusion, confusionAt(index), () => new Shift()).add(observation, chances[index]);
      for (const { indices, width } of [peers, wordmates]) {
        for (const other of indices.subarray(index * width, (index + 1) * width)) {
          if (other < 0 || other >= chances.length || labelAt[other] !== labelAt[index]) continue;
          getOrAdd(byNeighbour, other, () => new Shift()).add(observation, chances[index]);
        }
      }
    }
    return logOdds.map((shared, index) =>
      logistic(
        shared +
          (byConfusion.get(confusionAt(index))?.size(VARIANCE.confusion) ?? 0) +
          (byNeighbour.get(index)?.size(VARIANCE.neighbour) ?? 0),
      ),
    );
  }
}
