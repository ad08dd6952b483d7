import { memoize } from '../../base/collections';
import { setAt } from '../../corpus/sparse-sets';
import { holderCount, sumsOver, type Features } from './features';

/** A rare feature of a telling family says most about two executions that share it. */
const weightsOf = memoize((features: Features): Float64Array =>
  features.priors.map((prior, feature) => Math.sqrt(prior / holderCount(features, feature))),
);

const normsOf = memoize((features: Features): Float64Array => {
  return sumsOver(features, weightsOf(features)).map(Math.sqrt);
});

/** The open executions nearest to one, by the cosine of their weighted features. Each shares a feature with it. */
export function similarExecutions(features: Features, index: number, open: Uint8Array, count: number): number[] {
  const weights = weightsOf(features);
  const norms = normsOf(features);
  const shared = new Float64Array(open.length);
  for (const feature of setAt(features.ofExecution, index)) {
    for (const holder of setAt(features.holders, feature)) shared[holder] += weights[feature];
  }
  const nearness = shared.map((weight, other) =>
    open[other] && other !== index && weight > 0 ? weight / norms[other] : 0,
  );
  const least = nearness.toSorted().at(-count) ?? 0;
  const nearest: number[] = [];
  nearness.forEach((value, other) => value > 0 && value >= least && nearest.push(other));
  return nearest.sort((a, b) => nearness[b] - nearness[a]).slice(0, count);
}
