import { embeddingsOf } from '../analysis/embedding/embeddings';
import { principalComponents } from '../analysis/embedding/lsa';
import { NEIGHBOURS, neighboursOf, type NeighbourLists } from '../analysis/embedding/neighbours';
import { scramble } from '../base/collections';
import { seededRandom } from '../base/random';
import { quantile } from '../base/statistics';
import type { Corpus } from '../corpus/corpus';
import { kept } from '../corpus/kept';

/** As in UMAP, a large corpus takes fewer: its many neighbours settle it sooner. */
const EPOCHS = { usual: 120, large: 60, largeFrom: 20_000 };
const REPELLED = 3;
const START_SIZE = 10;
const LONGEST_STEP = 4;
/** The outermost points, this share on each side, are drawn in so that they do not squeeze the rest. */
const OUTLIERS = 0.002;

interface Layout {
  x: Float32Array;
  y: Float32Array;
}

const clipped = (step: number): number =>
  step > LONGEST_STEP ? LONGEST_STEP : step < -LONGEST_STEP ? -LONGEST_STEP : step;

/**
 * UMAP's stochastic descent with the kernel 1 / (1 + d^2), which needs no powers: neighbours attract, and points
 * drawn at random repel. The nearest neighbours pull in every epoch, and farther ones less often.
 */
function descend({ x, y }: Layout, { indices }: NeighbourLists, epoch: number, rate: number): void {
  const count = x.length;
  const scale = count / 2 ** 31;
  // A linear congruential generator, since most of the time would otherwise go to drawing.
  let state = scramble(epoch + 1);
  for (let rank = 0; rank < NEIGHBOURS; rank++) {
    const stride = 1 + (rank >> 1);
    for (let a = (epoch + rank) % stride; a < count; a += stride) {
      const b = indices[a * NEIGHBOURS + rank];
      if (b < 0) continue;
      let dx = x[a] - x[b];
      let dy = y[a] - y[b];
      const pull = (2 * rate) / (1 + dx * dx + dy * dy);
      const ax = x[a] - pull * dx;
      const ay = y[a] - pull * dy;
      x[b] += pull * dx;
      y[b] += pull * dy;
      let pushX = 0;
      let pushY = 0;
      for (let turn = 0; turn < REPELLED; turn++) {
        state = (Math.imul(state, 1664525) + 1013904223) | 0;
        const other = ((state >>> 1) * scale) | 0;
        if (other === a) continue;
        dx = ax - x[other];
        dy = ay - y[other];
        const squared = dx * dx + dy * dy;
        const push = 2 / ((0.001 + squared) * (1 + squared));
        pushX += clipped(push * dx);
        pushY += clipped(push * dy);
      }
      x[a] = ax + rate * pushX;
      y[a] = ay + rate * pushY;
    }
  }
}

function fitToUnit(values: Float32Array): void {
  const [low, high] = [quantile(values, OUTLIERS), quantile(values, 1 - OUTLIERS)];
  values.forEach((value, at) => {
    const place = high > low ? (value - low) / (high - low) : 0.5;
    const inner = Math.min(1, Math.max(0, place));
    values[at] = 0.03 + 0.94 * inner + 0.03 * Math.tanh((place - inner) * 10);
  });
}

/** Two coordinates from 0 to 1 for each execution, with similar ones close together. The same on every run. */
export const layoutOf = kept('layout', (corpus: Corpus): Layout => {
  const vectors = embeddingsOf(corpus).executions;
  const random = seededRandom(0);
  const { count } = vectors;
  const start = principalComponents(vectors, 2).values;
  const scale = START_SIZE / (start.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1);
  // A little noise parts equal vectors, which no force could.
  const axis = (d: number): Float32Array =>
    Float32Array.from({ length: count }, (_, at) => scale * start[2 * at + d] + 0.2 * (random() - 0.5));
  const layout = { x: axis(0), y: axis(1) };
  const epochs = count > EPOCHS.largeFrom ? EPOCHS.large : EPOCHS.usual;
  for (let epoch = 0; epoch < epochs; epoch++) descend(layout, neighboursOf(corpus).peers, epoch, 1 - epoch / epochs);
  fitToUnit(layout.x);
  fitToUnit(layout.y);
  return layout;
});
