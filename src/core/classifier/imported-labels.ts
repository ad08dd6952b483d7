import { formatCount, plural } from '../format';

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
