import { cholesky, solveFactored } from '../../analysis/embedding/lsa';
import { similarityTo, zeroVectors, type Vectors } from '../../analysis/embedding/vectors';
import { memoize } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import type { BareVerdict } from '../common/strategy';
import { evidenceOf } from './evidence';

/** How far verdicts are expected to move each part of the log odds: the variances of their priors. */
const VARIANCE = { overall: 0.1, slope: 0.01, band: 0.3, source: 0.1 };
const NEWTON_STEPS = 8;
/** Prior log odds around which verdicts shift the chances. */
const BANDS = [-6, -3, 0, 3];
const BAND_WIDTH = 3;

/** Each prediction's chance of being wrong, from the few weights that all predictions share. */
export interface SharedFit {
  readonly chances: Float64Array;
  /** The same as the odds of being right, which stay exact where a chance rounds to 1. */
  readonly passOdds: Float64Array;
}

export const weightOf = ({ unsure }: BareVerdict): number => (unsure ? 0.5 : 1);

/**
 * What the verdicts are fitted to. Each feature but the first two is 0 far from where it applies: a review of doubtful
 * predictions says little of the sure ones, and a straight line through it would be badly off among them.
 */
const featuresOf = memoize((corpus: Corpus): { features: Vectors; variances: number[] } => {
  const { logOdds, leanings, sources } = evidenceOf(corpus);
  const variances = [
    VARIANCE.overall,
    VARIANCE.slope,
    ...BANDS.map(() => VARIANCE.band),
    ...sources.map(() => VARIANCE.source),
  ];
  const features = zeroVectors(corpus.size, variances.length);
  const { values } = features;
  for (let index = 0, at = 0; index < corpus.size; index++) {
    const place = Math.min(BANDS[BANDS.length - 1], Math.max(BANDS[0], logOdds[index]));
    values[at++] = 1;
    values[at++] = place;
    const firstBand = at;
    for (const band of BANDS) values[at++] = Math.max(0, 1 - Math.abs(place - band) / BAND_WIDTH);
    const doubtful = 1 - values[firstBand] - values[firstBand + 1];
    for (let source = 0; source < sources.length; source++)
      values[at++] = doubtful * leanings.values[index * sources.length + source];
  }
  return { features, variances };
});

function newtonStep(corpus: Corpus, verdicts: readonly BareVerdict[], weights: Float32Array): void {
  const prior = evidenceOf(corpus).logOdds;
  const { features, variances } = featuresOf(corpus);
  const { values, dimensions: size } = features;
  const gradient = weights.map((weight, i) => -weight / variances[i]);
  const curvature = new Float64Array(size * size);
  variances.forEach((variance, i) => (curvature[i * size + i] = 1 / variance));
  for (const verdict of verdicts) {
    const { index, failed } = verdict;
    const row = index * size;
    const weight = weightOf(verdict);
    const chance = 1 / (1 + Math.exp(-prior[index] - similarityTo(features, index, weights)));
    const error = weight * (Number(failed) - chance);
    // Never flatter than the error: where the model is sure and wrong, a plain Newton step would overshoot.
    const bend = Math.max(weight * chance * (1 - chance), Math.abs(error) / 4);
    for (let i = 0; i < size; i++) {
      const value = values[row + i];
      if (value === 0) continue;
      gradient[i] += error * value;
      for (let j = 0; j <= i; j++) curvature[i * size + j] += bend * value * values[row + j];
    }
  }
  solveFactored(cholesky(curvature, size), gradient);
  for (let i = 0; i < size; i++) weights[i] += gradient[i];
}

/** A logistic regression that starts from the evidence. */
export function fitShared(corpus: Corpus, verdicts: readonly BareVerdict[]): SharedFit {
  const prior = evidenceOf(corpus).logOdds;
  const { features } = featuresOf(corpus);
  const weights = new Float32Array(features.dimensions);
  for (let step = 0; step < NEWTON_STEPS; step++) newtonStep(corpus, verdicts, weights);
  const chances = new Float64Array(corpus.size);
  const passOdds = new Float64Array(corpus.size);
  for (let index = 0; index < corpus.size; index++) {
    passOdds[index] = Math.exp(-prior[index] - similarityTo(features, index, weights));
    chances[index] = 1 / (1 + passOdds[index]);
  }
  return { chances, passOdds };
}
