import { groupedLeads } from '../../../core/checks/leads';
import type { ViolationView } from '../../../core/checks/result';
import { InputError } from '../../../core/errors';
import { interleave } from '../../../core/review/lead';
import type { ReviewSnapshot } from '../../../core/views/review';
import { comparisonOf } from '../../checks/evidence';
import { lastResult, lastViolation } from '../../checks/last-results';
import { checkNamed } from '../../checks/run-checks';
import type { Engine } from '../engine';
import { snapshotOf } from './review';

export const violationsApi = {
  /** From the check's last run. */
  violation(engine: Engine, { name, id }: { name: string; id: string }): ViolationView {
    const violation = lastViolation(engine, checkNamed(engine.settings, name), id);
    if (!violation)
      throw new InputError(`the last run of "${name}" found no violation by "${id}". Run the check again`);
    return violation;
  },

  /** Puts some of a check's violations first in the review under way. With no ids, all that have no verdict. */
  reviewViolations(engine: Engine, { name, ids }: { name: string; ids?: string[] }): ReviewSnapshot {
    const { corpus, settings, reviewed } = engine;
    const result = lastResult(engine, checkNamed(settings, name));
    const wanted = ids && new Set(ids.map((id) => corpus.indexOf.get(id)));
    const leads = interleave(result ? groupedLeads(corpus, result, comparisonOf) : []).filter(({ index }) =>
      wanted ? wanted.has(index) : !reviewed.state.verdicts.has(index),
    );
    if (leads.length === 0) {
      throw new InputError(`no violation of "${name}" awaits review. If the program has changed, capture again`);
    }
    engine.request(leads);
    return snapshotOf(engine.activeSession);
  },
};
