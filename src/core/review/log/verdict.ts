import { maxBy } from '../../base/collections';
import { confusionSymptom, regionKey } from '../../base/format';
import type { Corpus } from '../../corpus/corpus';
import type { VerdictView } from '../../corpus/views';
import { confusionLoss, defaultSeverity, severityNamed, type Settings } from '../../settings/settings';
import type { BareVerdict } from '../../strategies/common/strategy';
import type { VerdictEntry } from './entries';

/** One reviewer's standing judgement of one execution. */
export interface Verdict extends BareVerdict {
  severity?: string;
  entry: VerdictEntry;
}

export const showsAll = (verdict: Verdict, { symptoms }: Pick<Verdict, 'symptoms'>): boolean =>
  symptoms.every((name) => verdict.symptoms.includes(name));

export const SIGNATURE_MOVE = 'signature';

export const isMachineChecked = ({ entry }: Verdict): boolean => entry.selection.move === SIGNATURE_MOVE;

export function verdictView(id: string, verdict: Verdict): VerdictView {
  const { failed, unsure, symptoms, severity, label, entry } = verdict;
  const { note, reviewer } = entry;
  const machineChecked = isMachineChecked(verdict) || undefined;
  return { id, verdict: failed ? 'fail' : 'pass', unsure, symptoms, severity, label, note, reviewer, machineChecked };
}

export function verdictOf(settings: Settings, index: number, entry: VerdictEntry): Verdict {
  const failed = entry.verdict === 'fail';
  const { predicted } = entry;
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
    predicted: prediction.label,
    verdict: label === prediction.label ? 'pass' : 'fail',
    symptoms: [confusionSymptom(label, prediction.label)],
    severity: entry.severity ?? defaultSeverity(settings).name,
    label,
  };
}

/** An entry that does not say what it saw saw nothing if a strategy offered it, since only unread ones are offered. */
const hasSeen = ({ saw, selection }: VerdictEntry, earlier: VerdictEntry): boolean =>
  saw?.includes(earlier.entry) ?? selection.strategy === undefined;

/** The verdicts on one input and output that nobody has knowingly replaced. */
export class Opinions {
  standing: Verdict[] = [];

  /** Returns the verdict that now counts: the most severe, until one settles the matter. */
  add(verdict: Verdict): Verdict {
    const { entry } = verdict;
    const isReplaced = ({ entry: earlier }: Verdict): boolean =>
      (entry.settles || earlier.reviewer === entry.reviewer) && hasSeen(entry, earlier);
    this.standing = [...this.standing.filter((earlier) => !isReplaced(earlier)), verdict];
    return maxBy(this.standing, ({ loss, failed }) => (failed ? loss : -1))!;
  }

  /** All of them if any two differ, and none otherwise. */
  differing(): Verdict[] {
    const verdicts = this.standing;
    const gist = ({ symptoms, severity }: Verdict): string => `${severity} ${regionKey(symptoms)}`;
    return verdicts.length > 1 && new Set(verdicts.map(gist)).size > 1 ? verdicts : [];
  }
}
