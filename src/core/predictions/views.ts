import type { Interval } from '../base/statistics';
import type { VerdictView } from '../corpus/views';

export const PREDICTION_SORTS = [
  'priority',
  'changed',
  'confidence',
  'similarity',
  'relevant',
  'mark',
  'label',
  'id',
] as const;
export const ROW_FILTERS = ['pass', 'fail', 'unsure', 'inferred', 'unreviewed', 'changed'] as const;

export interface PredictionQuery {
  /** Each order puts first what most deserves a look. */
  sort: (typeof PREDICTION_SORTS)[number];
  reverse?: boolean;
  /** In the id or the input's text, in any letter case. */
  search?: string;
  predicted?: string;
  /** The true label. A prediction with no verdict passes if this is its own label or its likeliest other one. */
  actual?: string;
  only?: (typeof ROW_FILTERS)[number];
  /** Rows keep their places while this stays the same, so that a verdict does not move the row from under the cursor. */
  edition?: number;
}

/** A neighbour's verdict, taken over by a similar prediction of the same label. No estimate counts it as a verdict. */
interface InferredVerdictView {
  verdict: 'pass' | 'fail';
  from: string;
  /** That it is right. */
  chance: number;
}

export interface PredictionRow {
  id: string;
  /** How many executions it stands for, itself included. */
  count: number;
  /** The start of the input's text, or its path. */
  preview: string;
  label: string;
  /** The likeliest true labels, if it is wrong. */
  rivals: string[];
  /** Estimated. Absent once it has a verdict. */
  failureChance?: number;
  confidence?: number;
  /** The few highest. */
  probabilities?: [label: string, probability: number][];
  /** Its mean cosine with the training items, and the share of predictions that are more like them than it is. */
  similarity?: { mean: number; unusual: number };
  /** The most relevant words or embedding dimensions that it has. */
  relevant?: string[];
  verdict?: VerdictView;
  inferred?: InferredVerdictView;
  /** What the model before this one predicted, if that differs. */
  earlierLabel?: string;
  /** Earlier predictions and verdicts in words, oldest first. */
  history: string[];
}

export interface PredictionRows {
  /** How many pass the filters. */
  total: number;
  offset: number;
  rows: PredictionRow[];
}

/** Counts of executions. An inferred verdict counts only as much as its chance of being right. */
export interface VerdictCoverage {
  total: number;
  pass: number;
  fail: number;
  inferredPass: number;
  inferredFail: number;
}

export interface ConfusionCell {
  /** Absent for failures whose true label was not given. */
  actual?: string;
  predicted: string;
  confirmed: number;
  /** Confirmed and expected together. */
  estimated: number;
}

export interface PredictionSummary {
  labels: readonly string[];
  accuracy: Interval;
  /** By true label. */
  classAccuracy: { label: string; accuracy: Interval }[];
  coverage: VerdictCoverage;
  /** Only the cells with a verdict, or with at least half an execution expected. */
  confusions: ConfusionCell[];
  /** What the corpus has for the explanations. */
  explains: { confidence: boolean; similarity: boolean; relevant?: { kind: string; count: number } };
  /** How many predictions differ from an earlier model's. */
  changed: number;
}

export const verdictWord = ({ verdict, unsure }: { verdict: string; unsure?: boolean }): string =>
  `${unsure ? 'maybe ' : ''}${verdict === 'pass' ? 'right' : 'wrong'}`;

/** A row's verdict in the paper's words. Empty if it has none. */
export function describeRowVerdict({ verdict, inferred }: PredictionRow): string {
  if (inferred) return `inferred ${verdictWord(inferred)}`;
  if (!verdict) return '';
  return verdictWord(verdict) + (verdict.verdict === 'fail' && verdict.label !== undefined ? `: ${verdict.label}` : '');
}
