import { getOrAdd } from '../collections';
import type { Corpus } from '../corpus/corpus';
import type { Settings } from '../settings/settings';
import type { SymptomView } from '../views/review';
import { expectedSeverity } from './complete-answer';
import type { EntryOf, LogEntry, VerdictEntry } from './entries';
import { Opinions, relabelled, verdictOf } from './judgement';
import { withEditsApplied, withoutUndone } from './rewrite';
import { contentKey, findRenamed, findSeen, fingerprintOf } from './seen';
import { isMachineChecked, regionKey, SIGNATURE_MOVE, type Verdict } from './verdict';

interface RunAnswer {
  index: number;
  entry: VerdictEntry;
}

/** What the log's entries add up to, for the executions as they are now. */
export class ReviewState {
  /** The verdict that counts on each execution, in the order first reviewed. */
  readonly verdicts = new Map<number, Verdict>();
  /** For each execution, oldest first, the verdict on each input and output that it no longer has. */
  readonly former = new Map<number, Verdict[]>();
  /** The last skip of each execution. */
  readonly skips = new Map<number, VerdictEntry>();
  /** The entries that no undo has taken back, as written. */
  readonly standing: LogEntry[];
  /** The verdicts and skips among them, with later edits of their symptoms applied. */
  readonly answers: VerdictEntry[] = [];
  /** The reasons, by region key. */
  readonly acceptedRegions = new Map<string, string | undefined>();
  /** By cause. */
  readonly acceptedCrashes = new Map<string, EntryOf<'accept'>>();
  /** Rises whenever an observation is replaced, so that whatever learnt from the old one starts again. */
  revision = 0;
  private readonly evidence = new Map<number, Verdict>();
  private listed?: Verdict[];
  private knownSymptoms?: SymptomView[];
  private readonly runs = new Map<string, Map<number, RunAnswer>>();
  private readonly opinions = new Map<number | string, Opinions>();
  private readonly setSeverities = new Map<string, string>();
  /** By symptom, the matches of each signature that was tried on exactly today's executions. */
  private readonly matched = new Map<string, Set<number>>();

  constructor(
    private readonly corpus: Corpus,
    private readonly settings: Settings,
    entries: readonly LogEntry[],
    private readonly scope?: string,
  ) {
    this.standing = withoutUndone(entries);
    const edited = withEditsApplied(this.standing, settings);
    for (const entry of edited) if (entry.kind === 'severity') this.setSeverities.set(entry.symptom, entry.severity);
    for (const entry of edited) {
      if (entry.kind === 'verdict') this.answer(entry);
      else if (entry.kind === 'signature') this.match(entry);
      else if (entry.kind === 'accept' && entry.cause !== undefined) this.acceptedCrashes.set(entry.cause, entry);
      else if (entry.kind === 'accept')
        this.acceptedRegions.set(regionKey(entry.symptoms?.toSorted() ?? []), entry.reason);
    }
  }

  add(entry: VerdictEntry): void {
    this.standing.push(entry);
    this.answer(entry);
  }

  /**
   * What estimates rest on: the verdicts, and each failure whose output changed and awaits review. Were those dropped
   * while the passes stayed, any change to a wrong output would look like a fix.
   */
  get observations(): readonly Verdict[] {
    return (this.listed ??= [...this.evidence.values()]);
  }

  /** The symptoms that need no estimate: their signature was tried on every execution, and misses no known failure. */
  get signedSymptoms(): ReadonlySet<string> {
    const missed = new Set([...this.verdicts.values()].flatMap((verdict) => this.missedSymptoms(verdict)));
    return new Set([...this.matched.keys()].filter((symptom) => !missed.has(symptom)));
  }

  /** The last verdict on each execution that has changed since, and has none now. */
  awaiting(): Verdict[] {
    return [...this.former].flatMap(([index, verdicts]) => (this.verdicts.has(index) ? [] : [verdicts.at(-1)!]));
  }

  /** What one run spent its budget on. A change of mind is free. */
  answersOfRun(run: string): Iterable<RunAnswer> {
    return this.runs.get(run)?.values() ?? [];
  }

  /** In the order first seen. A failure is as severe as its worst symptom, so only one shown alone tells a severity. */
  symptoms(): SymptomView[] {
    return (this.knownSymptoms ??= this.countSymptoms());
  }

  private countSymptoms(): SymptomView[] {
    const known = new Map<string, SymptomView>();
    const note = (verdict: Verdict, failures: number): void => {
      for (const name of verdict.symptoms) {
        const symptom = getOrAdd(known, name, (): SymptomView => ({
          name,
          failures: 0,
          severity: this.setSeverities.get(name),
        }));
        symptom.failures += failures;
        if (verdict.symptoms.length === 1 && !isMachineChecked(verdict)) symptom.severity = verdict.severity;
      }
    };
    for (const verdicts of this.former.values()) for (const verdict of verdicts) note(verdict, 0);
    for (const verdict of this.verdicts.values()) note(verdict, 1);
    return [...known.values()];
  }

  /** For each execution on which reviewers differ, every one's verdict. */
  disagreements(): Verdict[][] {
    return [...this.verdicts.keys()]
      .map((index) => this.opinions.get(index)?.differing() ?? [])
      .filter(({ length }) => length > 0);
  }

  private answer(entry: VerdictEntry): void {
    this.answers.push(entry);
    const index = findSeen(this.corpus, entry);
    if (index === undefined) return this.answerOnChanged(entry);
    const standing = this.verdicts.get(index);
    if (
      entry.run !== undefined &&
      (entry.selection.strategy !== undefined || !standing || isMachineChecked(standing))
    ) {
      getOrAdd(this.runs, entry.run, () => new Map<number, RunAnswer>()).set(index, { index, entry });
    }
    if (entry.verdict === 'skip') this.skips.set(index, entry);
    else this.stand(this.weigh(index, index, entry));
  }

  private answerOnChanged(entry: VerdictEntry): void {
    // In a set, an id that is not found is most likely outside it.
    const index =
      this.corpus.indexOf.get(entry.id) ?? (this.scope === undefined ? findRenamed(this.corpus, entry) : undefined);
    if (index === undefined || entry.verdict === 'skip') return;
    const carried = relabelled(this.corpus, this.settings, index, entry);
    if (carried) return this.stand(this.weigh(index, index, carried));
    const content = contentKey(entry);
    const verdict = this.weigh(`${index} ${content}`, index, entry);
    const others = this.former.get(index)?.filter((earlier) => contentKey(earlier.entry) !== content) ?? [];
    this.former.set(index, [...others, verdict]);
    this.knownSymptoms = undefined;
    if (!this.verdicts.has(index)) this.setEvidence(index, verdict.failed ? verdict : undefined);
  }

  /** The verdict that counts, once this entry joins the other reviewers' on the same content. */
  private weigh(content: number | string, index: number, entry: VerdictEntry): Verdict {
    const verdict = getOrAdd(this.opinions, content, () => new Opinions()).add(
      verdictOf(this.corpus, this.settings, index, entry),
    );
    const standing = this.verdicts.get(index);
    const first = standing && !isMachineChecked(standing) ? standing : this.former.get(index)?.at(-1);
    // A second look does not change how the execution was chosen, and a draw from one set is no sample of another.
    const selection = first?.selection ?? (entry.scope === this.scope ? entry.selection : { move: 'chosen' });
    return { ...verdict, selection };
  }

  /** A reviewer's verdict outranks a match. */
  private match({ symptom, matches, tried, ...signature }: EntryOf<'signature'>): void {
    const matched = new Set<number>();
    const known = new Map(this.symptoms().map((view) => [view.name, view]));
    for (const seen of matches) {
      const index = findSeen(this.corpus, seen);
      if (index === undefined) continue;
      matched.add(index);
      const standing = this.verdicts.get(index);
      if (standing && !isMachineChecked(standing)) continue;
      const symptoms = [...new Set([...(standing?.symptoms ?? []), symptom])];
      // A match cannot tell that a changed failure has lost its other symptoms.
      if (this.evidence.get(index)?.symptoms.some((name) => !symptoms.includes(name))) continue;
      const views = symptoms.map(
        (name) => known.get(name) ?? { name, failures: 0, severity: this.setSeverities.get(name) },
      );
      const severity = expectedSeverity(this.settings, views);
      const selection = { move: SIGNATURE_MOVE };
      const entry: VerdictEntry = {
        ...signature,
        ...seen,
        kind: 'verdict',
        verdict: 'fail',
        symptoms,
        severity,
        selection,
      };
      this.stand(verdictOf(this.corpus, this.settings, index, entry));
    }
    if (this.scope === undefined && tried === fingerprintOf(this.corpus)) this.matched.set(symptom, matched);
  }

  private missedSymptoms({ index, symptoms }: Verdict): string[] {
    return symptoms.filter((symptom) => this.matched.get(symptom)?.has(index) === false);
  }

  private stand(verdict: Verdict): void {
    if (this.missedSymptoms(verdict).length > 0) this.revision++;
    if (verdict.failed || this.verdicts.has(verdict.index)) this.knownSymptoms = undefined;
    this.verdicts.set(verdict.index, verdict);
    this.setEvidence(verdict.index, verdict);
  }

  private setEvidence(index: number, verdict: Verdict | undefined): void {
    if (this.evidence.has(index)) {
      this.revision++;
      this.listed = undefined;
    }
    if (!verdict) return void this.evidence.delete(index);
    this.evidence.set(index, verdict);
    this.listed?.push(verdict);
  }
}
