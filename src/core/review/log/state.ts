import { getOrAdd } from '../../base/collections';
import { regionKey } from '../../base/format';
import type { Corpus } from '../../corpus/corpus';
import type { Settings } from '../../settings/settings';
import { expectedSeverity, type SymptomView } from './complete-answer';
import type { EntryOf, LogEntry, VerdictEntry } from './entries';
import { withEditsApplied, withoutUndone } from './rewrite';
import { contentKey, findRenamed, findSeen } from './seen';
import { Opinions, relabelled, SIGNATURE_MOVE, verdictOf, type Verdict } from './verdict';

interface RunAnswer {
  index: number;
  entry: VerdictEntry;
}

type Acceptance = EntryOf<'accept'>;

/** The index of a verdict whose execution now crashes, or has left the corpus. */
const NO_INDEX = -1;

/** What the log's entries add up to, for the executions as they are now. */
export class ReviewState {
  /** The verdict that counts on each execution, in the order first reviewed. */
  readonly verdicts = new Map<number, Verdict>();
  /** What signatures found in executions that nobody has read. A match shows one symptom and says nothing of others. */
  readonly matches = new Map<number, Verdict>();
  /** By id, the last verdict on each execution that now crashes, or has left the corpus. */
  readonly departed = new Map<string, Verdict>();
  /** For each execution, oldest first, the verdict on each input and output that it no longer has. */
  readonly former = new Map<number, Verdict[]>();
  /** The last skip of each execution. */
  readonly skips = new Map<number, VerdictEntry>();
  /** The entries that no undo has taken back, as written. */
  readonly standing: LogEntry[];
  /** The verdicts and skips among them, with later edits of their symptoms applied. */
  readonly answers: VerdictEntry[] = [];
  /** By region key. */
  readonly acceptedRegions = new Map<string, Acceptance>();
  /** By the id of each crash. */
  readonly acceptedCrashes = new Map<string, Acceptance>();
  /** Emptied when a verdict is replaced, so that whatever learnt from the old one starts again. */
  private readonly derived = new Map<unknown, { stamp: number; value: unknown }>();
  private listed?: Verdict[];
  private knownSymptoms?: SymptomView[];
  private readonly runs = new Map<string, Map<number, RunAnswer>>();
  private readonly opinions = new Map<number | string, Opinions>();
  private readonly setSeverities = new Map<string, string>();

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
      else if (entry.kind === 'accept') this.accept(entry);
    }
  }

  add(entry: VerdictEntry): void {
    this.standing.push(entry);
    this.answer(entry);
  }

  /** The verdicts as a list that only grows until one of them is replaced. */
  get verdictList(): readonly Verdict[] {
    return (this.listed ??= [...this.verdicts.values()]);
  }

  /** What `make` gives, kept under `key` while `stamp` stays the same: by default, until the next answer. */
  kept<T>(key: unknown, make: () => T, stamp = this.answers.length): T {
    if (this.derived.get(key)?.stamp !== stamp) this.derived.set(key, { stamp, value: make() });
    return this.derived.get(key)!.value as T;
  }

  /** A learner that has been given every verdict. It is kept under `key`, and given only the new ones next time. */
  replayed<T extends { addVerdict(verdict: Verdict): void }>(key: unknown, create: () => T): T {
    const replay = this.kept(key, () => ({ learner: create(), given: 0 }), 0);
    const { verdictList } = this;
    while (replay.given < verdictList.length) replay.learner.addVerdict(verdictList[replay.given++]);
    return replay.learner;
  }

  /** What is known of an execution: its verdict, or else what signatures found in it. */
  findingOn(index: number): Verdict | undefined {
    return this.verdicts.get(index) ?? this.matches.get(index);
  }

  findings(): Verdict[] {
    return [...this.verdicts.values(), ...this.matches.values()];
  }

  /** The entries of the verdicts that a new one on this execution would follow. */
  entriesOn(index: number): string[] {
    return this.opinions.get(index)?.standing.map(({ entry }) => entry.entry) ?? [];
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
    const note = (verdict: Verdict, failures: number, wasRead = true): void => {
      for (const name of verdict.symptoms) {
        const symptom = getOrAdd(known, name, (): SymptomView => ({
          name,
          failures: 0,
          severity: this.setSeverities.get(name),
        }));
        symptom.failures += failures;
        if (verdict.symptoms.length === 1 && wasRead) symptom.severity = verdict.severity;
      }
    };
    for (const verdicts of this.former.values()) for (const verdict of verdicts) note(verdict, 0);
    for (const verdict of this.departed.values()) note(verdict, 0);
    for (const verdict of this.verdicts.values()) note(verdict, 1);
    for (const verdict of this.matches.values()) note(verdict, 1, false);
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
    if (entry.run !== undefined && (entry.selection.strategy !== undefined || !this.verdicts.has(index))) {
      getOrAdd(this.runs, entry.run, () => new Map<number, RunAnswer>()).set(index, { index, entry });
    }
    if (entry.verdict === 'skip') this.skips.set(index, entry);
    else this.stand(this.weigh(index, index, entry));
  }

  private answerOnChanged(entry: VerdictEntry): void {
    // In a set, an id that is not found is most likely outside it.
    const index =
      this.corpus.indexOf.get(entry.id) ?? (this.scope === undefined ? findRenamed(this.corpus, entry) : undefined);
    if (entry.verdict === 'skip' || (index === undefined && this.scope !== undefined)) return;
    const content = contentKey(entry);
    this.knownSymptoms = undefined;
    if (index === undefined)
      return void this.departed.set(entry.id, this.weigh(`${entry.id} ${content}`, NO_INDEX, entry));
    const carried = relabelled(this.corpus, this.settings, index, entry);
    // A model can be taught just the failures that were read, so a mended one is also a failure that has changed.
    if (carried && entry.verdict === 'pass') return this.stand(this.weigh(index, index, carried));
    const others = this.former.get(index)?.filter((earlier) => contentKey(earlier.entry) !== content) ?? [];
    this.former.set(index, [...others, this.weigh(`${index} ${content}`, index, entry)]);
    if (carried) this.stand(this.weigh(index, index, carried));
  }

  /** The verdict that counts, once this entry joins the others on the same content. */
  private weigh(content: number | string, index: number, entry: VerdictEntry): Verdict {
    const verdict = getOrAdd(this.opinions, content, () => new Opinions()).add(verdictOf(this.settings, index, entry));
    const first = this.verdicts.get(index) ?? this.former.get(index)?.at(-1);
    // A second look does not change how the execution was chosen, and a draw from one set is no sample of another.
    const selection = first?.selection ?? (entry.scope === this.scope ? entry.selection : { move: 'chosen' });
    return { ...verdict, selection };
  }

  /** A reviewer's verdict outranks a match. */
  private match({ symptom, matches, ...signature }: EntryOf<'signature'>): void {
    const known = new Map(this.symptoms().map((view) => [view.name, view]));
    for (const seen of matches) {
      const index = findSeen(this.corpus, seen);
      if (index === undefined || this.verdicts.has(index)) continue;
      const symptoms = [...new Set([...(this.matches.get(index)?.symptoms ?? []), symptom])];
      // A match cannot tell that a changed failure has lost its other symptoms.
      const former = this.former.get(index)?.at(-1);
      if (former?.symptoms.some((name) => !symptoms.includes(name))) continue;
      const views = symptoms.map(
        (name) => known.get(name) ?? { name, failures: 0, severity: this.setSeverities.get(name) },
      );
      const severity = expectedSeverity(this.settings, views);
      const found = {
        kind: 'verdict',
        verdict: 'fail',
        symptoms,
        severity,
        selection: { move: SIGNATURE_MOVE },
      } as const;
      this.matches.set(index, verdictOf(this.settings, index, { ...signature, ...seen, ...found }));
    }
    this.knownSymptoms = undefined;
  }

  private accept(entry: Acceptance): void {
    const { symptoms, ids = [], reason } = entry;
    if (symptoms && reason === undefined) this.acceptedRegions.delete(regionKey(symptoms.toSorted()));
    else if (symptoms) this.acceptedRegions.set(regionKey(symptoms.toSorted()), entry);
    for (const id of ids) {
      if (reason === undefined) this.acceptedCrashes.delete(id);
      else this.acceptedCrashes.set(id, entry);
    }
  }

  private stand(verdict: Verdict): void {
    const { index, failed } = verdict;
    const replaces = this.verdicts.has(index);
    if (this.matches.delete(index) || failed || replaces) this.knownSymptoms = undefined;
    if (replaces) {
      this.derived.clear();
      this.listed = undefined;
    }
    this.verdicts.set(index, verdict);
    this.listed?.push(verdict);
  }
}
