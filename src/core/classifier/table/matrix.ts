import type { ConfusionCell } from '../../views/predictions';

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
