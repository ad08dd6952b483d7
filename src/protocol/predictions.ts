import { formatCount, plural } from '../core/base/format';
import type { ExecutionView } from '../core/corpus/views';
import type { ConfusionCell, PredictionQuery, PredictionRows, PredictionSummary } from '../core/predictions/views';

export { describeRowVerdict, ROW_FILTERS, PREDICTION_SORTS } from '../core/predictions/views';

const MOST_LABELS = 30;

interface ConfusionMatrix {
  /** The columns. */
  predicted: string[];
  /** The last has no label if some failures lack their true one. */
  rows: { actual?: string; cells: (ConfusionCell | undefined)[] }[];
  /** How many labels were left out, as the least confused. */
  hidden: number;
}

/** Lays the cells out, with a row for each true label. */
export function confusionMatrix(labels: readonly string[], cells: readonly ConfusionCell[]): ConfusionMatrix {
  const confusion = new Map(labels.map((label) => [label, 0]));
  for (const { actual, predicted, estimated } of cells) {
    if (actual === predicted) continue;
    for (const label of [actual ?? predicted, predicted]) confusion.set(label, (confusion.get(label) ?? 0) + estimated);
  }
  const kept = new Set(
    [...confusion.keys()].sort((a, b) => confusion.get(b)! - confusion.get(a)!).slice(0, MOST_LABELS),
  );
  const predicted = labels.filter((label) => kept.has(label));
  const actuals = [...confusion.keys()].filter((label) => kept.has(label));
  const byPair = new Map(cells.map((cell) => [JSON.stringify([cell.actual, cell.predicted]), cell]));
  return {
    predicted,
    rows: [...actuals, ...(cells.some(({ actual }) => actual === undefined) ? [undefined] : [])].map((actual) => ({
      actual,
      cells: predicted.map((label) => byPair.get(JSON.stringify([actual, label]))),
    })),
    hidden: confusion.size - kept.size,
  };
}

export interface ImportedLabels {
  passes: number;
  failures: number;
  /** Rows with no label. */
  blank: number;
  /** Rows whose label a verdict already gives. */
  known: number;
  /** The reviewer's own verdicts that said otherwise, and that the labels replaced or did not. */
  replaced: number;
  kept: number;
  /** Labels that another reviewer's verdict contradicts. */
  disputed: number;
  /** What of the file was left out or assumed. */
  notes: string[];
}

/** What to do where a label contradicts the reviewer's own verdict. */
export const DIFFERING_CHOICES = ['replace', 'keep'] as const;
export type DifferingChoice = (typeof DIFFERING_CHOICES)[number];

/** What an import would have to ask about. */
export interface LabelQuestions {
  newLabels: string[];
  /** Each contradiction, in words. */
  differing: string[];
}

export const describeImportedLabels = ({
  passes,
  failures,
  blank,
  known,
  replaced,
  kept,
  disputed,
}: ImportedLabels): string =>
  [
    `Imported ${plural(passes + failures, 'label')}: ${formatCount(passes)} right, ${formatCount(failures)} wrong.`,
    replaced > 0 && `Replaced ${plural(replaced, 'verdict')} that differed.`,
    kept > 0 && `Kept ${plural(kept, 'verdict')} that differed.`,
    disputed > 0 && `In disagreement with another reviewer: ${formatCount(disputed)}. The more severe verdict counts.`,
    known > 0 && `Already known: ${formatCount(known)}.`,
    blank > 0 && `Left blank: ${formatCount(blank)}. Leaving out the hard ones biases the estimate.`,
  ]
    .filter(Boolean)
    .join(' ');

interface MarkRequest {
  id: string;
  verdict: 'pass' | 'fail';
  unsure: boolean;
  predicted: string;
  /** The likeliest true labels. */
  rivals: string[];
}

export interface RowsRequest {
  query: PredictionQuery;
  offset: number;
  count: number;
  /** The execution under the cursor, whose position is wanted. */
  sought?: string;
}

/** `position` is that of the sought execution, if it passes the filters. */
export type FoundRows = PredictionRows & { position?: number };

/** `undone` names, once, the execution whose verdict was taken back from outside the page. */
export type PageSummary = PredictionSummary & { corpus: string; undone?: string };

/** What the predictions page may ask of the extension. */
export interface PredictionsHost {
  summary(): Promise<PageSummary>;
  rows(request: RowsRequest): Promise<FoundRows>;
  execution(id: string): Promise<ExecutionView>;
  /** Asks for the true label of a failure, and is cancelled if the user thinks better of it. */
  mark(request: MarkRequest): Promise<void>;
  /** Says what was taken back, and on which execution. */
  undo(): Promise<{ what: string; id?: string }>;
  review(id: string): Promise<void>;
  run(command: 'exportSubset' | 'importLabels' | 'exportTraining'): Promise<void>;
}
