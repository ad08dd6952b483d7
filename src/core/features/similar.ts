import { memoize } from '../collections';
import { setAt, setCount } from '../corpus/sparse-sets';
import { type Features, holderCount } from './features';

/** A rare feature of a telling family says most about two executions that share it. */
const weightsOf = memoize((features: Features): Float64Array =>
  features.priors.map((prior, feature) => Math.sqrt(prior / holderCount(features, feature))),
);

const normsOf = memoize((features: Features): Float64Array => {
  const weights = weightsOf(features);
  return Float64Array.from({ length: setCount(features.ofExecution) }, (_, index) =>
    Math.sqrt(setAt(features.ofExecution, index).reduce((total, feature) => total + weights[feature], 0)),
  );
});

/** The open executions nearest to one, by the cosine of their weighted features. Each shares a feature with it. */
export function similarExecutions(features: Features, index: number, open: Uint8Array, count: number): number[] {
  const weights = weightsOf(features);
  const norms = normsOf(features);
  const shared = new Float64Array(open.length);
  for (const feature of setAt(features.ofExecution, index)) {
    for (const holder of setAt(features.holders, feature)) shared[holder] += weights[feature];
  }
  const candidates = [];
  for (let other = 0; other < open.length; other++) {
    if (open[other] && other !== index && shared[other] > 0) candidates.push(other);
  }
  return candidates.sort((a, b) => shared[b] / norms[b] - shared[a] / norms[a]).slice(0, count);
}
