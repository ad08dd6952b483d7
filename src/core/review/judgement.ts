import { maxBy } from '../collections';
import type { Corpus } from '../corpus/corpus';
import type { Settings } from '../settings/settings';
import type { VerdictEntry } from './entries';
import { confusionLoss, defaultSeverity, severityNamed } from './severity';
import { confusionSymptom, regionKey, type Verdict } from './verdict';

export function verdictOf(corpus: Corpus, settings: Settings, index: number, entry: VerdictEntry): Verdict {
  const failed = entry.verdict === 'fail';
  const predicted = corpus.executions[index].prediction?.label;
  const severity = failed ? severityNamed(settings, entry.severity ?? '', entry.place) : undefined;
  return {
    index,
    failed,
    unsure: entry.unsure ?? false,
    symptoms: failed ? entry.symptoms!.toSorted() : [],
    severity: severity?.name,
    loss: severity ? (confusionLoss(settings, entry.label, predicted) ?? severity.loss) : 0,
    label: failed ? entry.label : predicted,
    selection: entry.selection,
    entry,
  };
}

/** A true label belongs to the input, so it also judges a retrained model's prediction. */
export function relabelled(
  corpus: Corpus,
  settings: Settings,
  index: number,
  entry: VerdictEntry,
): VerdictEntry | undefined {
  const label = entry.verdict === 'pass' ? entry.predicted : entry.label;
  const { input, prediction } = corpus.executions[index];
  if (label === undefined || !prediction || input?.hash !== entry.inputHash) return undefined;
  return {
    ...entry,
    verdict: label === prediction.label ? 'pass' : 'fail',
    symptoms: [confusionSymptom(label, prediction.label)],
    severity: entry.severity ?? defaultSeverity(settings).name,
    label,
  };
}

/** Every reviewer's last verdict on one input and output. */
export class Opinions {
  private readonly byReviewer = new Map<string, Verdict>();

  /** Returns the verdict that now counts: the most severe, until one settles the matter. */
  add(verdict: Verdict): Verdict {
    if (verdict.entry.settles) this.byReviewer.clear();
    this.byReviewer.set(verdict.entry.reviewer, verdict);
    return maxBy(this.byReviewer.values(), ({ loss, failed }) => (failed ? loss : -1))!;
  }

  /** All of them if any two differ, and none otherwise. */
  differing(): Verdict[] {
    const verdicts = [...this.byReviewer.values()];
    const gist = ({ symptoms, severity }: Verdict): string => `${severity} ${regionKey(symptoms)}`;
    return verdicts.length > 1 && new Set(verdicts.map(gist)).size > 1 ? verdicts : [];
  }
}
