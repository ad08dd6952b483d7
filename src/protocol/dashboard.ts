import type { HistoryPoint, Overview } from '../core/review/risk/overview';
import type { ClusterDetail, ClusterScreen } from '../core/strategies/costhsal/cluster-views';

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
