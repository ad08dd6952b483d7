import { range } from '../collections';
import { seededRandom } from '../random';
import { positions, VectorBank } from './bank';
import {
  addScaled,
  dotAt,
  meanVector,
  normalise,
  selectVectors,
  similarityTo,
  spreadSample,
  vectorAt,
  zeroVectors,
  type Vectors,
} from './vectors';

const FITTED_VECTORS = 2000;
const ROUNDS = 30;
/** An axis with less than this share of the variance is rounding noise. */
const NEGLIGIBLE = 1e-6;

/** The vectors along their directions of greatest variance, greatest first, by power iteration on a sample. */
export function principalComponents(vectors: Vectors, count: number): Vectors {
  const random = seededRandom(0);
  const sample = selectVectors(vectors, spreadSample(vectors.count, FITTED_VECTORS));
  const rows = range(sample.count).map((at) => vectorAt(sample, at));
  const all = positions(sample.count);
  const dot = (a: Float32Array, b: Float32Array): number => dotAt(a, 0, b, 0, a.length);
  const mean = meanVector(sample, range(sample.count));
  for (const row of rows) addScaled(row, mean, -1);
  const whole = dot(sample.values, sample.values);
  const result = zeroVectors(vectors.count, count);
  for (let d = 0; d < count && dot(sample.values, sample.values) > NEGLIGIBLE * whole; d++) {
    const bank = new VectorBank(sample);
    let axis: Float32Array = mean.map(() => random() - 0.5);
    for (let round = 0; round < ROUNDS; round++) axis = normalise(bank.combine(all, bank.dots(all, axis)).slice());
    for (const row of rows) addScaled(row, axis, -dot(row, axis));
    const centre = dot(mean, axis);
    for (let at = 0; at < vectors.count; at++) result.values[at * count + d] = similarityTo(vectors, at, axis) - centre;
  }
  return result;
}
