import { formatCount, plural } from '../format';

export interface ImportedLabels {
  passes: number;
  failures: number;
  /** Rows with no label. */
  blank: number;
  /** Rows whose label a verdict already gives. */
  known: number;
}

export const describeImportedLabels = ({ passes, failures, blank, known }: ImportedLabels): string =>
  [
    `Imported ${plural(passes + failures, 'label')}: ${formatCount(passes)} right, ${formatCount(failures)} wrong.`,
    known > 0 && `Already known: ${formatCount(known)}.`,
    blank > 0 && `Left blank: ${formatCount(blank)}. Leaving out the hard ones biases the estimate.`,
  ]
    .filter(Boolean)
    .join(' ');
