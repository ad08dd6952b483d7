import * as z from 'zod';
import { maxBy, sum } from '../base/collections';
import { readJson, Unreadable } from './documents';
import { linesOf } from './indicators';

/** How far from the boundary the new points lie, where the margin is at 1. */
const INSIDE_THE_MARGIN = 0.5;

const hyperplaneSchema = z.object({ weights: z.array(z.number()).min(1), bias: z.number() });

type Hyperplane = z.infer<typeof hyperplaneSchema>;

export interface Point {
  attributes: number[];
  label: string;
}

/** The whole output, or its last line that names "weights". */
export function readHyperplane(text: string): Hyperplane {
  const line = linesOf(text).findLast((candidate) => /^\s*\{.*"weights".*\}\s*$/s.test(candidate));
  const { data } = hyperplaneSchema.safeParse(readJson(line ?? text));
  if (!data) throw new Unreadable('not a hyperplane, such as {"weights": [0.5, -1], "bias": 2}');
  return data;
}

export const marginOf = ({ weights }: Hyperplane): number => 1 / Math.sqrt(sum(weights.map((weight) => weight ** 2)));

/**
 * For each side of the boundary, its nearest point moved to halfway between boundary and margin. It takes the label
 * that most points on that side have, so no convention about which label is positive is needed.
 */
export function pointsInsideMargin(plane: Hyperplane, points: readonly Point[]): Point[] {
  const { weights, bias } = plane;
  if (points[0].attributes.length !== weights.length) {
    throw new Unreadable(`there are ${points[0].attributes.length} attributes, but ${weights.length} weights`);
  }
  const valueAt = ({ attributes }: Point): number => sum(attributes.map((x, i) => x * weights[i])) + bias;
  const added = [1, -1].flatMap((side) => {
    const onSide = points.filter((point) => valueAt(point) * side > 0);
    const labels = new Set(onSide.map(({ label }) => label));
    const label = maxBy(labels, (candidate) => onSide.filter((point) => point.label === candidate).length);
    const nearest = maxBy(onSide, (point) => (point.label === label ? -Math.abs(valueAt(point)) : -Infinity));
    if (!nearest) return [];
    const step = (side * INSIDE_THE_MARGIN - valueAt(nearest)) * marginOf(plane) ** 2;
    return [{ label: nearest.label, attributes: nearest.attributes.map((x, i) => x + step * weights[i]) }];
  });
  if (added.length < 2 || added[0].label === added[1].label) {
    throw new Unreadable('the hyperplane does not separate the two classes');
  }
  return added;
}
