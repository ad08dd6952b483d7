import { InputError, type Place } from '../../base/errors';
import { labelsOf, type Corpus, type History } from '../../corpus/corpus';
import type { Settings } from '../../settings/settings';
import { defaultStrategyName, STRATEGIES, strategyFor } from '../../strategies';
import { withAccuracy } from '../../strategies/classifier/kind';
import type { Strategy } from '../../strategies/common/strategy';
import { completeAnswer } from './complete-answer';
import {
  actionOf,
  type Answer,
  type Change,
  type LogEntry,
  type ReviewLog,
  type Setup,
  type VerdictChange,
} from './entries';
import { seenOf, Versions } from './seen';
import { ReviewState } from './state';

export const DEFAULT_SEED = 1;
const NO_HISTORY: History = [];

/** How an answer came about. */
export type Circumstances = Pick<VerdictChange, 'selection' | 'setup' | 'ms' | 'run' | 'split' | 'settles'>;

export interface StrategyUse {
  name: string;
  setup: Setup;
}

/** What a corpus's executions and log do not tell. */
interface Surroundings {
  history?: History;
  /** How many executions were captured that this copy of the corpus lacks. */
  lacking?: number;
  /** Where the corpus is a set within a larger one. */
  within?: { set: string; whole: ReviewedCorpus };
}

/** A corpus with its log, and all that follows from the two, kept up to date as the log grows. */
export class ReviewedCorpus {
  private folded?: { state: ReviewState; entries: readonly LogEntry[]; count: number };
  /** The name of this version of the corpus, with the entries that are known to hold its census. */
  private version?: { corpus: string; entries: readonly LogEntry[] };

  constructor(
    readonly corpus: Corpus,
    readonly settings: Settings,
    readonly log: ReviewLog,
    private readonly surroundings: Surroundings = {},
  ) {}

  get history(): History {
    return this.surroundings.history ?? NO_HISTORY;
  }

  get lacking(): number {
    return this.surroundings.lacking ?? 0;
  }

  get scope(): string | undefined {
    return this.surroundings.within?.set;
  }

  get state(): ReviewState {
    const { entries } = this.log;
    if (this.folded?.entries === entries) {
      const folded = this.folded;
      for (; folded.count < entries.length; folded.count++) {
        const entry = entries[folded.count];
        // Any other kind of entry, and a verdict on another version of the corpus, reaches back to earlier ones.
        if (entry.kind !== 'verdict' || entry.census || entry.corpus !== folded.state.answers.at(-1)?.corpus) break;
        folded.state.add(entry);
      }
      if (folded.count === entries.length) return folded.state;
    }
    const state = new ReviewState(this.corpus, this.settings, entries, this.scope);
    this.folded = { state, entries, count: entries.length };
    return state;
  }

  /** The model's labels, and those that verdicts have added. */
  labels(): string[] {
    const labels = new Set(labelsOf(this.corpus));
    for (const { label } of this.state.verdicts.values()) if (label !== undefined) labels.add(label);
    return [...labels];
  }

  indexOf(id: string, place?: Place): number {
    const index = this.corpus.indexOf.get(id);
    if (index === undefined) throw new InputError(`no execution that can be reviewed has the id "${id}"`, place);
    return index;
  }

  /** The strategy that chose last, so that a report gives the estimate that the reviewer saw. */
  lastStrategy(): StrategyUse {
    const last = this.state.answers.findLast(({ scope, setup }) => scope === this.scope && setup);
    const name = last?.selection.strategy ?? '';
    if (last?.setup && Object.hasOwn(STRATEGIES, name) && !STRATEGIES[name].lacks?.(this.corpus)) {
      return { name, setup: last.setup };
    }
    return { name: defaultStrategyName(this.corpus), setup: { seed: DEFAULT_SEED } };
  }

  /** A strategy that has been given every verdict. */
  model({ name, setup } = this.lastStrategy()): Strategy {
    const key = JSON.stringify([name, setup.seed, setup.linkage, setup.profile, setup.plannedReviews]);
    return this.state.replayed(key, () => this.createStrategy({ name, setup }));
  }

  /** A strategy that has been given nothing. */
  createStrategy({ name, setup }: StrategyUse, matches = [...this.state.matches.values()]): Strategy {
    const { corpus, settings } = this;
    const options = { ...setup, matches };
    return withAccuracy(corpus, settings, strategyFor(corpus, name).create(corpus, settings, options));
  }

  /** Logs the answers as one action, or none of them if one is at fault. */
  record(answers: readonly { answer: Answer; circumstances: Circumstances; place?: Place }[]): void {
    const { settings, state } = this;
    let labels: string[] | undefined;
    const known = { knownSymptoms: () => state.symptoms(), knownLabels: () => (labels ??= this.labels()) };
    const changes = answers.map(({ answer, circumstances, place }): VerdictChange => {
      const index = this.indexOf(answer.id, place);
      const execution = this.corpus.executions[index];
      return {
        kind: 'verdict',
        ...seenOf(execution),
        ...completeAnswer(answer, execution, { settings, ...known, place }),
        ...circumstances,
        scope: this.scope,
        // A strategy offers only what has no verdict, so there nothing need be said.
        saw: answer.verdict === 'skip' || circumstances.selection.strategy ? undefined : state.entriesOn(index),
      };
    });
    if (changes.length > 0) this.vouch(changes);
  }

  /** Logs verdicts or an acceptance, with the version of the corpus that they could speak for. */
  vouch(changes: readonly (Change & { kind: 'verdict' | 'accept' })[]): void {
    const { entries } = this.log;
    const whole = this.surroundings.within?.whole ?? this;
    const { corpus, census } =
      this.version?.entries === entries
        ? { ...this.version, census: undefined }
        : new Versions(entries).describe(whole.corpus);
    this.log.append(
      changes.map((change, position) => ({ ...change, corpus, census: position === 0 ? census : undefined })),
    );
    this.version = { corpus, entries };
  }

  /** This reviewer's last entry that still stands. */
  lastOwnEntry(): LogEntry | undefined {
    return this.state.standing.findLast((entry) => entry.reviewer === this.log.reviewer);
  }

  /** Takes back this reviewer's last action, and returns its last entry. */
  undo(): LogEntry {
    const entry = this.lastOwnEntry();
    if (!entry) throw new InputError(`${this.log.reviewer} has nothing to undo`);
    this.log.append([{ kind: 'undo', target: actionOf(entry) }]);
    return entry;
  }
}
