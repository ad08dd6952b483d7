import { InputError } from '../../core/errors';
import { ReviewSession } from '../../core/review/session';
import type { ReviewOptions } from '../../core/views/review';
import type { Engine } from './engine';
import { LEAD_SOURCES } from './leads';

export async function startReview(engine: Engine, options: ReviewOptions): Promise<ReviewSession> {
  if (engine.corpus.size === 0)
    throw new InputError('every execution crashed, so there is no output to review. A report lists the causes');
  const reviewed = options.scope ? engine.scoped(options.scope) : engine.reviewed;
  engine.leads = (await Promise.all(LEAD_SOURCES.map((source) => source(engine, options)))).flat();
  return (engine.session = new ReviewSession(reviewed, options, engine.leadsWithin(reviewed, engine.leads)));
}
