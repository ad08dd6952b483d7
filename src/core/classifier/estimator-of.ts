import { memoize } from '../collections';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import type { ReviewState } from '../review/state';
import { ClassifierEstimator } from './estimator';

const knownFor = memoize((_: ReviewState): { last?: { revision: number; estimator: ClassifierEstimator } } => ({}));

/** An estimator that has observed every verdict, whichever strategy is in use. It is kept while verdicts are only added. */
export function estimatorOf({ corpus, settings, state }: ReviewedCorpus): ClassifierEstimator {
  const known = knownFor(state);
  const { revision, observations } = state;
  if (known.last?.revision !== revision)
    known.last = { revision, estimator: new ClassifierEstimator(corpus, settings) };
  const { estimator } = known.last;
  for (const observation of observations.slice(estimator.model.observations.length)) estimator.observe(observation);
  return estimator;
}
