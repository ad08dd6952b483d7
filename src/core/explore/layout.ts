import { memoize, quantile } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { embeddingsOf } from '../embedding/embeddings';
import { neighbourGraph, type NeighbourLists } from '../embedding/neighbour-graph';
import { principalComponents } from '../embedding/principal-components';
import type { Vectors } from '../embedding/vectors';
import { scramble, seededRandom } from '../random';

const NEIGHBOURS = 10;
const EPOCHS = 120;
const REPELLED = 3;
const START_SIZE = 10;
const LONGEST_STEP = 4;
/** The outermost points, this share on each side, are drawn in so that they do not squeeze the rest. */
const OUTLIERS = 0.002;

export interface Layout {
  x: Float32Array;
  y: Float32Array;
}

const clipped = (step: number): number =>
  step > LONGEST_STEP ? LONGEST_STEP : step < -LONGEST_STEP ? -LONGEST_STEP : step;

/**
 * UMAP's stochastic descent with the kernel 1 / (1 + d^2), which needs no powers: neighbours attract, and points
 * drawn at random repel. The nearest neighbours pull in every epoch, and farther ones less often.
 */
function descend({ x, y }: Layout, { indices, width }: NeighbourLists): void {
  const count = x.length;
  let draws = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = 1 - epoch / EPOCHS;
    for (let a = 0; a < count; a++) {
      for (let rank = 0; rank < width; rank++) {
        const b = indices[a * width + rank];
        if (b < 0) break;
        if ((epoch + a + rank) % (1 + (rank >> 1)) !== 0) continue;
        let dx = x[a] - x[b];
        let dy = y[a] - y[b];
        const pull = (2 * rate) / (1 + dx * dx + dy * dy);
        let ax = x[a] - pull * dx;
        let ay = y[a] - pull * dy;
        x[b] += pull * dx;
        y[b] += pull * dy;
        for (let turn = 0; turn < REPELLED; turn++) {
          const other = (scramble(++draws) >>> 1) % count;
          if (other === a) continue;
          dx = ax - x[other];
          dy = ay - y[other];
          const squared = dx * dx + dy * dy;
          const push = 2 / ((0.001 + squared) * (1 + squared));
          ax += rate * clipped(push * dx);
          ay += rate * clipped(push * dy);
        }
        x[a] = ax;
        y[a] = ay;
      }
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

/** Two coordinates from 0 to 1 for each vector, with similar ones close together. The same on every run. */
export function layOut(vectors: Vectors): Layout {
  const random = seededRandom(0);
  const { count } = vectors;
  const start = principalComponents(vectors, 2).values;
  const scale = START_SIZE / (start.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1);
  // A little noise parts equal vectors, which no force could.
  const axis = (d: number): Float32Array =>
    Float32Array.from({ length: count }, (_, at) => scale * start[2 * at + d] + 0.2 * (random() - 0.5));
  const layout = { x: axis(0), y: axis(1) };
  descend(layout, neighbourGraph(vectors, { owners: count, width: NEIGHBOURS }, random).peers);
  fitToUnit(layout.x);
  fitToUnit(layout.y);
  return layout;
}

export const layoutOf = memoize((corpus: Corpus): Layout => layOut(embeddingsOf(corpus).executions));
