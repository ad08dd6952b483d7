import type { ClusterDetail, ClusterView, HistoryPoint } from './dashboard';
import type { Overview } from './overview';

export type DashboardOverview = Omit<Overview, 'crashGroups' | 'doubts' | 'disagreements'> & { corpus: string };

/** What the dashboard may ask of the extension. */
export interface DashboardHost {
  overview(): Promise<DashboardOverview>;
  history(): Promise<HistoryPoint[]>;
  pruning(): Promise<ClusterView[]>;
  cluster(node: number): Promise<ClusterDetail>;
  startReview(): Promise<void>;
  reviewRegion(symptoms: readonly string[]): Promise<void>;
  reviewExecutions(ids: string[]): Promise<void>;
  exportReport(): Promise<void>;
}
