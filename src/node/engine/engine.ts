import { InputError } from '../../core/base/errors';
import { restrictCorpus } from '../../core/corpus/corpus';
import { indicesOf } from '../../core/explore/set';
import { ReviewedCorpus, type StrategyUse } from '../../core/review/log/reviewed-corpus';
import type { ReviewSession } from '../../core/review/session/session';
import type { ReviewOptions, ReviewPosition } from '../../core/review/session/views';
import { isCorpusFile } from '../store/layout';
import { Store } from '../store/store';

/** One open corpus. The command line holds it in its own process, and the editor in a worker. */
export class Engine extends Store {
  /** The review under way. It may be of an earlier reading of the corpus, until it is next shown. */
  review?: Omit<ReviewPosition, 'bookmark'> & { session?: ReviewSession; stamp: string };
  /** Of the whole corpus. It outlasts its page, and the log knows of it only once it has a verdict. */
  lastRun?: { split?: string; startedAt: number };

  /** The strategy whose estimate stands for the whole corpus. */
  get strategyInUse(): StrategyUse {
    const session = this.review?.session;
    return session?.reviewed === this.reviewed ? session.use : this.reviewed.lastStrategy();
  }

  get session(): ReviewSession {
    if (!this.review) throw new InputError('no review is under way. Start one first');
    if (this.review.session) return this.review.session;
    throw new InputError('every execution crashed, so there is no output to review. A report lists the causes');
  }

  /** For a file that is to be written. Call it before the work, which may be long. */
  refuseCorpusFile(file?: string): void {
    if (file !== undefined && isCorpusFile(this.folder, this.log.folder, file))
      throw new InputError('it is part of the corpus. Choose another name', { file });
  }

  /** The same reading of the corpus, for a review of its own. */
  another(): Engine {
    return new Engine(this.folder, this.log, this.reviewed, this.stamp, this.flaws);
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
}
