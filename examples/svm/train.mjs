// A linear support vector machine, trained by sequential minimal optimisation.
// Usage: node train.mjs DATA.csv. Set FAULT to plant one of the faults named below.
import { readFileSync } from 'node:fs';

const C = 1000;
const CONVERGED = 1e-7;
const MOST_STEPS = 200_000;
const fault = process.env.FAULT;

const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
const minus = (a, b) => a.map((value, i) => value - b[i]);

function readPoints(file) {
  const rows = readFileSync(file, 'utf8').trim().split(/\r?\n/).slice(1);
  let points = rows.map((row) => row.split(',').map(Number)).map((row) => ({ x: row.slice(0, -1), y: row.at(-1) }));
  // The rows after the last full batch of 16 are lost.
  if (fault === 'lost-batch') points = points.slice(0, points.length - (points.length % 16));
  // Of two points that are nearly the same, both are dropped instead of one.
  if (fault === 'drops-both') {
    const hasTwin = (a) => points.some((b) => a !== b && Math.hypot(...minus(a.x, b.x)) < 0.7);
    points = points.filter((point) => !hasTwin(point));
  }
  return points;
}

function train(points) {
  const alphas = points.map(() => 0);
  let weights = points[0].x.map(() => 0);
  const residual = (i) => points[i].y - dot(weights, points[i].x);
  /** How far a multiplier can move so as to raise (1) or lower (-1) its point's output. */
  const room = (i, direction) => (points[i].y === direction ? C - alphas[i] : alphas[i]);
  const mostViolating = (direction) =>
    [...points.keys()]
      .filter((i) => room(i, direction) > 0)
      .reduce((best, i) => (direction * residual(i) > direction * residual(best) ? i : best));

  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const [up, down] = [mostViolating(1), mostViolating(-1)];
    const gap = residual(up) - residual(down);
    if (gap < CONVERGED) break;
    const between = minus(points[up].x, points[down].x);
    const step = Math.min(gap / dot(between, between), room(up, 1), room(down, -1));
    alphas[up] += points[up].y * step;
    alphas[down] -= points[down].y * step;
    weights = weights.map((weight, i) => weight + step * between[i]);
  }

  const support = [...points.keys()].filter((i) => alphas[i] > 1e-9 && alphas[i] < C);
  // Every support vector is treated as if its label were +1.
  const biasAt = fault === 'unsigned-bias' ? (i) => 1 - dot(weights, points[i].x) : residual;
  return { weights, bias: support.reduce((total, i) => total + biasAt(i), 0) / support.length };
}

console.log(JSON.stringify(train(readPoints(process.argv[2]))));
