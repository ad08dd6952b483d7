import { getOrAdd } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { InputError, type Place } from '../errors';
import type { Settings } from '../settings/settings';
import { defaultStrategyName, STRATEGIES, strategyFor } from '../strategies';
import { withAccuracy } from '../strategies/classifier/with-accuracy';
import type { Strategy } from '../strategies/strategy';
import type { Answer } from './answer';
import { completeAnswer } from './complete-answer';
import { actionOf, type LogEntry, type ReviewLog, type Setup, type VerdictChange } from './entries';
import { seenOf } from './seen';
import { ReviewState } from './state';

export const DEFAULT_SEED = 1;

/** How an answer came about. */
export type Circumstances = Pick<VerdictChange, 'selection' | 'setup' | 'ms' | 'run' | 'settles'>;

export interface StrategyUse {
  name: string;
  setup: Setup;
}

/** A corpus with its log, and all that follows from the two, kept up to date as the log grows. */
export class ReviewedCorpus {
  private folded?: { state: ReviewState; entries: readonly LogEntry[]; count: number };
  private readonly models = new Map<string, { strategy: Strategy; observed: number }>();
  private modelled?: { state: ReviewState; revision: number };

  constructor(
    readonly corpus: Corpus,
    readonly settings: Settings,
    readonly log: ReviewLog,
    /** Names the set, where the corpus is part of a larger one. */
    readonly scope?: string,
  ) {}

  get state(): ReviewState {
    const { entries } = this.log;
    if (this.folded?.entries === entries) {
      const folded = this.folded;
      for (; folded.count < entries.length; folded.count++) {
        const entry = entries[folded.count];
        // Any other kind of entry reaches back to earlier ones.
        if (entry.kind !== 'verdict') break;
        folded.state.add(entry);
      }
      if (folded.count === entries.length) return folded.state;
    }
    const state = new ReviewState(this.corpus, this.settings, entries, this.scope);
    this.folded = { state, entries, count: entries.length };
    return state;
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

  /** A strategy that has observed every verdict. */
  model({ name, setup } = this.lastStrategy()): Strategy {
    const { state } = this;
    if (this.modelled?.state !== state || this.modelled.revision !== state.revision) this.models.clear();
    this.modelled = { state, revision: state.revision };
    const key = JSON.stringify([name, setup.seed, setup.linkage, setup.profile, setup.plannedReviews]);
    const model = getOrAdd(this.models, key, () => ({ strategy: this.createStrategy({ name, setup }), observed: 0 }));
    const { observations } = state;
    while (model.observed < observations.length) model.strategy.observe(observations[model.observed++]);
    return model.strategy;
  }

  /** A strategy that has observed nothing. */
  createStrategy({ name, setup }: StrategyUse): Strategy {
    const { corpus, settings } = this;
    const options = { ...setup, signedSymptoms: this.state.signedSymptoms };
    return withAccuracy(corpus, settings, strategyFor(corpus, name).create(corpus, settings, options));
  }

  /** Logs the answers as one action, or none of them if one is at fault. */
  record(answers: readonly { answer: Answer; circumstances: Circumstances; place?: Place }[]): void {
    const { settings, state } = this;
    let symptoms;
    const knownSymptoms = (): ReturnType<ReviewState['symptoms']> => (symptoms ??= state.symptoms());
    const changes = answers.map(({ answer, circumstances, place }): VerdictChange => {
      const execution = this.corpus.executions[this.indexOf(answer.id, place)];
      return {
        kind: 'verdict',
        ...seenOf(execution),
        ...completeAnswer(answer, execution, { settings, knownSymptoms, place }),
        ...circumstances,
        scope: this.scope,
      };
    });
    this.log.append(changes);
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
