import type { HistoryPoint } from '../../src/core/views/dashboard';

export type Point = Pick<HistoryPoint, 'costShare' | 'risk'>;

/** Ends the line at the present estimate. Points at the same cost or beyond were taken back, or have been revised. */
export const endingAt = (points: readonly Point[], now: Point): Point[] => [
  ...points.filter(({ costShare }) => costShare < now.costShare - 1e-12),
  ...(now.costShare > 0 ? [now] : []),
];
