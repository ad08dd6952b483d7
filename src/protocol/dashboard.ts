import type { Overview } from '../core/review/risk/overview';
import type { ClusterDetail, ClusterScreen } from '../core/strategies/costhsal/cluster-views';
import type { HistoryPoint } from './types';

export type DashboardOverview = Omit<Overview, 'crashGroups' | 'doubts' | 'disagreements'> & { corpus: string };

/** What the dashboard may ask of the extension. */
export interface DashboardHost {
  overview(): Promise<DashboardOverview>;
  history(): Promise<HistoryPoint[]>;
  /** `skipped` clusters are on earlier screens. */
  pruning(skipped: number): Promise<ClusterScreen>;
  cluster(node: number): Promise<ClusterDetail>;
  startReview(): Promise<void>;
  reviewRegion(symptoms: readonly string[]): Promise<void>;
  reviewExecutions(ids: string[]): Promise<void>;
  exportReport(): Promise<void>;
}

export type Point = Pick<HistoryPoint, 'costShare' | 'risk'>;

/** Ends the line at the present estimate. Points at the same cost or beyond were taken back, or have been revised. */
export const endingAt = (points: readonly Point[], now: Point): Point[] => [
  ...points.filter(({ costShare }) => costShare < now.costShare - 1e-12),
  ...(now.costShare > 0 ? [now] : []),
];
