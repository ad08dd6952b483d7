import { InputError } from '../../core/base/errors';
import { restrictCorpus } from '../../core/corpus/corpus';
import { indicesOf } from '../../core/explore/set';
import { ReviewedCorpus, type StrategyUse } from '../../core/review/log/reviewed-corpus';
import type { Lead } from '../../core/review/session/leads';
import { ReviewSession } from '../../core/review/session/session';
import type { ReviewOptions } from '../../core/review/session/views';
import { Store } from '../store/store';

/** One open corpus. The command line holds it in its own process, and the editor in a worker. */
export class Engine extends Store {
  /** The review under way, if any. */
  session?: ReviewSession;
  /** What that review takes before it follows its strategy. */
  leads: readonly Lead[] = [];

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
}
