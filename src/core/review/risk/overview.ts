import { sum } from '../../base/collections';
import type { Interval } from '../../base/statistics';
import type { VerdictView } from '../../corpus/views';
import { isAcceptedCrash } from '../changes/acceptance';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import { verdictView } from '../log/verdict';
import { assess } from './assessment';
import { rankRegions, summaryOf, type RegionSummary } from './regions';

export interface CrashGroupView {
  cause: string;
  /** Smallest input first. */
  ids: string[];
  accepted?: string;
}

export interface Overview {
  /** Crashes and copies included. */
  executions: number;
  /** Executions that have a reviewer's verdict, copies included. */
  reviewed: number;
  crashed: number;
  /** Executions whose verdict no longer stands, because their input or output changed. */
  changed: number;
  /** Changed and new executions that no verdict vouches for until more of them are sampled. */
  unvouched: number;
  /** The share of the whole review cost that those verdicts cover. */
  reviewedCostShare: number;
  isClassifier: boolean;
  /** The strategy whose estimate this is. */
  strategy: string;
  risk: Interval;
  accuracy?: Interval;
  /** By falling risk. */
  regions: RegionSummary[];
  crashGroups: CrashGroupView[];
  /** Verdicts worth a second look. */
  doubts: { id: string; why: string }[];
  /** Executions on which reviewers differ. The more severe verdict counts until one is settled. */
  disagreements: { id: string; verdicts: VerdictView[] }[];
  /** What was passed over while reading, such as a torn line in a log. */
  warnings: string[];
  /** Changes when the executions or the settings do. */
  stamp: string;
  /** Rises with each entry of the log that may revise earlier figures, such as an edit or an undo. */
  edits: number;
}

export interface StrategyView {
  name: string;
  description: string;
  isDefault: boolean;
  /** Why it cannot be used on this corpus. */
  lacks?: string;
}

export function overviewOf(
  reviewed: ReviewedCorpus,
  use = reviewed.lastStrategy(),
): Omit<Overview, 'warnings' | 'stamp'> {
  const { corpus, state } = reviewed;
  const { risk, accuracy, unvouched } = assess(reviewed, use);
  const idOf = (index: number): string => corpus.executions[index].id;
  const judged = [...state.verdicts.keys()];
  const crashed = sum(corpus.crashGroups.map(({ crashes }) => crashes.length));
  return {
    executions: corpus.totalWeight + crashed,
    reviewed: sum(judged.map((index) => corpus.weights[index])),
    crashed,
    changed: sum(state.awaiting().map(({ index }) => corpus.weights[index])),
    unvouched: sum(unvouched.map(({ unread }) => unread)),
    reviewedCostShare: sum(judged.map((index) => corpus.costs[index])) / (corpus.totalCost || 1),
    isClassifier: corpus.isClassifier,
    strategy: use.name,
    edits: reviewed.log.entries.length - state.verdicts.size - state.skips.size,
    risk,
    accuracy,
    regions: rankRegions(reviewed, use).map(summaryOf),
    crashGroups: corpus.crashGroups.map((group) => ({
      cause: group.cause,
      ids: group.crashes.map(({ id }) => id),
      accepted: group.crashes.every(({ id }) => isAcceptedCrash(reviewed, id))
        ? state.acceptedCrashes.get(group.crashes[0].id)!.reason
        : undefined,
    })),
    doubts: (reviewed.model(use).doubts?.() ?? []).map(({ index, why }) => ({ id: idOf(index), why })),
    disagreements: state.disagreements().map((verdicts) => {
      const id = idOf(verdicts[0].index);
      return { id, verdicts: verdicts.map((verdict) => verdictView(id, verdict)) };
    }),
  };
}

/** The estimate as it stood after some of the verdicts. */
export interface HistoryPoint {
  reviews: number;
  costShare: number;
  risk: Interval;
}

const MOST_POINTS = 32;

/** The estimate against the cost spent, found by replaying the verdicts that stand. */
export function estimateHistory(reviewed: ReviewedCorpus, use = reviewed.lastStrategy()): HistoryPoint[] {
  const { corpus } = reviewed;
  const { verdictList } = reviewed.state;
  const estimator = reviewed.createStrategy(use, []);
  // A power of two, so that points stay in place as the review grows.
  const stride = 2 ** Math.ceil(Math.log2(Math.max(1, verdictList.length / MOST_POINTS)));
  const points: HistoryPoint[] = [];
  let reviews = 0;
  let cost = 0;
  for (const verdict of verdictList) {
    estimator.addVerdict(verdict);
    cost += corpus.costs[verdict.index];
    if (++reviews % stride === 0 || reviews === verdictList.length) {
      points.push({ reviews, costShare: cost / corpus.totalCost, risk: estimator.risk() });
    }
  }
  // Matches and changed outputs have no place in the order of the verdicts, so they count from the last point.
  if (points.length > 0) points.at(-1)!.risk = assess(reviewed, use).risk;
  return points;
}
