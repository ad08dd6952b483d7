// The plain data that the engine gives and takes. Shells and pages know it only through this folder.
export type { Tree } from '../core/analysis/tree/tree';
export type { Measurement } from '../core/checks/behaviour-outcome';
export type { IndicatorRuns } from '../core/checks/indicators';
export type { CheckResult, CheckStatus, ViolationView } from '../core/checks/result';
export type { SignaturePreview, SymptomSignature } from '../core/checks/signatures';
export type { Side } from '../core/corpus/corpus';
export type { Mask } from '../core/corpus/masks';
export type { Prediction } from '../core/corpus/record';
export type { ContentView, ExecutionView, Highlight, VerdictView } from '../core/corpus/views';
export type { FileCoverage } from '../core/coverage/coverage';
export type { PathMap } from '../core/coverage/paths';
export type { FileCoverageView, Launch, RegionSuspects, Suspect } from '../core/debug/suspects';
export type { ExecutionSet, SetChange } from '../core/explore/set';
export type { Colouring, Group, MapColours, MapView, SearchQuery, SetSummary } from '../core/explore/views';
export type {
  ConfusionCell,
  VerdictCoverage,
  PredictionQuery,
  PredictionRow,
  PredictionSummary,
} from '../core/predictions/views';
export type { Report, ReportOptions } from '../core/report/report';
export type { ChangeGroupView } from '../core/review/changes/change-groups';
export type { SymptomView, Vocabulary } from '../core/review/log/complete-answer';
export type { Answer } from '../core/review/log/entries';
export type { CrashGroupView, HistoryPoint, Overview } from '../core/review/risk/overview';
export type { Region, RegionSummary } from '../core/review/risk/regions';
export type { OfferView, ReviewOptions, ReviewRequest, ReviewSnapshot } from '../core/review/session/views';
export type { BehaviourTest, Signature } from '../core/settings/checks';
export type { Settings } from '../core/settings/settings';
export type { Simulation, SimulationOptions } from '../core/simulate/simulate';
export type { ClusterDetail, ClusterScreen, ClusterView } from '../core/strategies/costhsal/cluster-views';
