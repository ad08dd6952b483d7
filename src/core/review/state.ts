import { getOrAdd, maxBy } from '../collections';
import type { Corpus } from '../corpus/corpus';
import type { Settings } from '../settings/settings';
import type { SymptomView } from '../views/review';
import { actionOf, type LogEntry, type VerdictEntry } from './entries';
import { findSeen } from './seen';
import { confusionLoss, defaultSeverity, severityNamed } from './severity';
import { confusionSymptom, regionKey, type Verdict } from './verdict';

interface RunAnswer {
  index: number;
  entry: VerdictEntry;
}

/** What the log's entries add up to, for the executions as they are now. */
export class ReviewState {
  /** The verdict that counts on each execution, in the order first reviewed. */
  readonly verdicts = new Map<number, Verdict>();
  /** The last skip of each execution. */
  readonly skips = new Map<number, VerdictEntry>();
  /** The entries that no undo has taken back. */
  readonly standing: LogEntry[] = [];
  /** Rises whenever a verdict is replaced, so that whatever learnt from the old one starts again. */
  revision = 0;
  private readonly runs = new Map<string, Map<number, RunAnswer>>();
  private readonly opinions = new Map<number, Map<string, Verdict>>();

  constructor(
    private readonly corpus: Corpus,
    private readonly settings: Settings,
    entries: readonly LogEntry[],
    private readonly scope?: string,
  ) {
    const undone = new Set(entries.flatMap((entry) => (entry.kind === 'undo' ? [entry.target] : [])));
    for (const entry of entries) if (entry.kind !== 'undo' && !undone.has(actionOf(entry))) this.apply(entry);
  }

  apply(entry: Exclude<LogEntry, { kind: 'undo' }>): void {
    this.standing.push(entry);
    const index = findSeen(this.corpus, entry);
    if (index === undefined) return this.carryLabelOver(entry);
    if (entry.run !== undefined && (entry.selection.strategy !== undefined || !this.verdicts.has(index))) {
      getOrAdd(this.runs, entry.run, () => new Map<number, RunAnswer>()).set(index, { index, entry });
    }
    if (entry.verdict === 'skip') this.skips.set(index, entry);
    else this.stand(this.verdictOf(index, entry));
  }

  /** What one run spent its budget on. A change of mind is free. */
  answersOfRun(run: string): Iterable<RunAnswer> {
    return this.runs.get(run)?.values() ?? [];
  }

  /** In the order first seen. A failure is as severe as its worst symptom, so only one shown alone tells a severity. */
  symptoms(): SymptomView[] {
    const known = new Map<string, SymptomView>();
    for (const { symptoms, severity } of this.verdicts.values()) {
      for (const name of symptoms) {
        const symptom = getOrAdd(known, name, (): SymptomView => ({ name, failures: 0 }));
        symptom.failures++;
        if (symptoms.length === 1) symptom.severity = severity;
      }
    }
    return [...known.values()];
  }

  /** For each execution on which reviewers differ, every one's verdict. */
  disagreements(): Verdict[][] {
    const gist = ({ symptoms, severity }: Verdict): string => `${severity} ${regionKey(symptoms)}`;
    return [...this.opinions.values()]
      .filter((byReviewer) => byReviewer.size > 1)
      .map((byReviewer) => [...byReviewer.values()])
      .filter((verdicts) => new Set(verdicts.map(gist)).size > 1);
  }

  private verdictOf(index: number, entry: VerdictEntry): Verdict {
    const failed = entry.verdict === 'fail';
    const predicted = this.corpus.executions[index].prediction?.label;
    const severity = failed ? severityNamed(this.settings, entry.severity ?? '', entry.place) : undefined;
    return {
      index,
      failed,
      unsure: entry.unsure ?? false,
      symptoms: failed ? entry.symptoms!.toSorted() : [],
      severity: severity?.name,
      loss: severity ? (confusionLoss(this.settings, entry.label, predicted) ?? severity.loss) : 0,
      label: failed ? entry.label : predicted,
      // A draw from one set of executions is no sample of another.
      selection: entry.scope === this.scope ? entry.selection : { move: 'chosen' },
      entry,
    };
  }

  private stand(verdict: Verdict): void {
    const byReviewer = getOrAdd(this.opinions, verdict.index, () => new Map<string, Verdict>());
    if (verdict.entry.settles) byReviewer.clear();
    byReviewer.set(verdict.entry.reviewer, verdict);
    const severest = maxBy(byReviewer.values(), ({ loss, failed }) => (failed ? loss : -1))!;
    const earlier = this.verdicts.get(verdict.index);
    if (earlier) this.revision++;
    // A second look does not change how the execution was chosen, which is what an estimate rests on.
    this.verdicts.set(verdict.index, earlier ? { ...severest, selection: earlier.selection } : severest);
  }

  /** A true label belongs to the input, so it also judges a retrained model's prediction. */
  private carryLabelOver(entry: VerdictEntry): void {
    const index = this.corpus.indexOf.get(entry.id);
    const label = entry.verdict === 'pass' ? entry.predicted : entry.label;
    if (index === undefined || label === undefined) return;
    const { input, prediction } = this.corpus.executions[index];
    if (!prediction || input?.hash !== entry.inputHash) return;
    this.stand(
      this.verdictOf(index, {
        ...entry,
        verdict: label === prediction.label ? 'pass' : 'fail',
        symptoms: [confusionSymptom(label, prediction.label)],
        severity: entry.severity ?? defaultSeverity(this.settings).name,
        label,
      }),
    );
  }
}
