import path from 'node:path';
import { restrictCorpus, type Corpus } from '../../core/corpus/corpus';
import { InputError } from '../../core/errors';
import { indicesOf } from '../../core/explore/set';
import { ReviewedCorpus, type StrategyUse } from '../../core/review/reviewed-corpus';
import type { Lead } from '../../core/review/lead';
import { ReviewSession } from '../../core/review/session';
import type { Settings } from '../../core/settings/settings';
import type { Task } from '../../core/task';
import type { ReviewOptions } from '../../core/views/review';
import { captureWarnings } from '../capture/warnings';
import { readHistory } from '../corpus/history';
import { REVIEWS_FOLDER, stampOf } from '../corpus/layout';
import { openCorpus } from '../corpus/open-corpus';
import { readSettings } from '../corpus/settings-file';
import { describeLacking, lackingExecutions } from '../corpus/withheld';
import { FolderLog } from '../log/folder-log';
import { defaultReviewer } from '../log/reviewer';

export interface EngineOptions {
  folder: string;
  /** Where the logs are, if not in the corpus. */
  reviews?: string;
  reviewer?: string;
}

/** One open corpus. The command line holds it in its own process, and the editor in a worker. */
export class Engine {
  /** The review under way, if any. */
  session?: ReviewSession;
  /** What that review takes before it follows its strategy. */
  leads: readonly Lead[] = [];

  private constructor(
    readonly folder: string,
    readonly log: FolderLog,
    readonly reviewed: ReviewedCorpus,
    /** Differs between two readings of the corpus if its files do. */
    readonly stamp: string,
    /** Why the corpus is not the result of one whole capture. */
    readonly flaws: readonly string[],
  ) {}

  static async open({ folder, reviews, reviewer }: EngineOptions, task: Task = {}): Promise<Engine> {
    const stamp = await stampOf(folder);
    const settings = await readSettings(folder);
    const history = await readHistory(folder, settings);
    const [name, corpus] = await Promise.all([
      reviewer?.trim() || defaultReviewer(folder),
      openCorpus(folder, { settings, history }, task),
    ]);
    const log = new FolderLog(reviews ?? path.join(folder, REVIEWS_FOLDER), name);
    const [warnings, lacking] = await Promise.all([captureWarnings(folder), lackingExecutions(folder)]);
    return new Engine(folder, log, new ReviewedCorpus(corpus, settings, log, { history, lacking }), stamp, warnings);
  }

  get corpus(): Corpus {
    return this.reviewed.corpus;
  }

  get warnings(): string[] {
    const { lacking } = this.reviewed;
    return [...this.flaws, ...(lacking > 0 ? [describeLacking(lacking)] : []), ...this.log.warnings];
  }

  get settings(): Settings {
    return this.reviewed.settings;
  }

  /** The strategy whose estimate stands for the whole corpus. */
  get strategyInUse(): StrategyUse {
    return this.session?.reviewed === this.reviewed ? this.session.use : this.reviewed.lastStrategy();
  }

  get activeSession(): ReviewSession {
    if (!this.session) throw new InputError('no review is under way. Start one first');
    return this.session;
  }

  /** Leads index the whole corpus. These are the ones that lie in a part of it, as that part numbers them. */
  leadsWithin({ corpus }: ReviewedCorpus, leads: readonly Lead[]): Lead[] {
    return leads.flatMap((lead) => {
      const index = corpus.indexOf.get(this.corpus.executions[lead.index].id);
      return index === undefined ? [] : [{ ...lead, index }];
    });
  }

  /** Puts executions first in the review under way. If one lies outside a set's review, that widens to the corpus. */
  request(leads: readonly Lead[]): void {
    const fits = this.leadsWithin(this.activeSession.reviewed, leads).length === leads.length;
    const session = fits ? this.activeSession : this.widenedSession();
    session.request(this.leadsWithin(session.reviewed, leads));
  }

  /** The review under way, over the whole corpus. */
  widenedSession(): ReviewSession {
    const { reviewed, options } = this.activeSession;
    if (reviewed !== this.reviewed)
      this.session = new ReviewSession(this.reviewed, { ...options, scope: undefined }, this.leads);
    return this.activeSession;
  }

  /** Some of the executions, with their verdicts, as a corpus of their own. Ids that are gone are passed over. */
  scoped({ name, ids }: NonNullable<ReviewOptions['scope']>): ReviewedCorpus {
    const indices = indicesOf(this.corpus, ids);
    if (indices.length === 0) throw new InputError(`"${name}" holds no execution of this corpus`);
    const corpus = restrictCorpus(this.corpus, indices);
    const history = this.reviewed.history.map((capture) => capture.filter(({ id }) => corpus.indexOf.has(id)));
    return new ReviewedCorpus(corpus, this.settings, this.log, {
      history,
      within: { set: name, whole: this.reviewed },
    });
  }

  /** Whether the executions or the settings have changed on disk since they were read. */
  async isStale(): Promise<boolean> {
    return (await stampOf(this.folder)) !== this.stamp;
  }
}
