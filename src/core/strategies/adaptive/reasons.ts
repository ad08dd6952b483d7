import { Explainer, holderCount } from '../../analysis/features/features';
import { maxBy } from '../../base/collections';
import { formatCount, plural } from '../../base/format';
import { setAt } from '../../corpus/sparse-sets';
import type { Highlight } from '../../corpus/views';
import { TUNING } from '../../settings/tuning';
import type { Evidence, Symptom } from './evidence';
import type { Forecast } from './forecast';
import { suspicion, type Hunt } from './hunt';
import { holds, type Candidate } from './triggers';

const { mostHighlighted, notableShare, wornTrials, leastHighlighted } = TUNING.reasons;

interface Link extends Candidate {
  symptom: Symptom;
}

/** The candidate triggers that an execution has, those that tell most of its loss first. */
function linksOf({ features }: Evidence, { explanations }: Forecast, index: number): Link[] {
  const stake = ({ chance, rate, symptom }: Link): number => chance * rate * symptom.loss;
  return explanations
    .flatMap(({ symptom, triggers }) =>
      triggers.flatMap(({ candidates }) => candidates.map((c) => ({ ...c, symptom }))),
    )
    .filter(({ feature }) => holds(setAt(features.holders, feature), index))
    .sort((a, b) => stake(b) - stake(a));
}

export function whyHunted(evidence: Evidence, hunt: Hunt, index: number): string {
  const { corpus, features, unreviewed } = evidence;
  const feature = maxBy(setAt(features.ofExecution, index), (each) => hunt.worthOf(each))!;
  if (evidence.trialsWith[feature] >= wornTrials) {
    const count = plural(setAt(features.ofExecution, index).length, 'feature');
    return `Nothing in it stands out as untried. It is a cheap way to try ${count} again, since some defects show only now and then.`;
  }
  const opening = `It may show a new symptom: it ${new Explainer(corpus, index).describe(feature)}`;
  const others = holderCount(features, feature) - 1;
  if (others === 0) return `${opening}, which no other execution does.`;
  const reviewed = setAt(features.holders, feature).reduce((count, other) => count + Number(!unreviewed[other]), 0);
  const rest = reviewed === 0 ? 'and none has been reviewed' : `${formatCount(reviewed)} of them reviewed`;
  return `${opening}, like ${plural(others, 'other execution')}, ${rest}.`;
}

export function whyPursued(evidence: Evidence, forecast: Forecast, index: number): string {
  const [{ symptom, feature }] = linksOf(evidence, forecast, index);
  const holders = setAt(evidence.features.holders, feature);
  const failures = symptom.failures.filter((failure) => holds(holders, failure.index)).length;
  const trait = new Explainer(evidence.corpus, index).describe(feature);
  return `It helps to size “${symptom.name}”: it ${trait}, like ${plural(failures, 'failure')} with that symptom.`;
}

/** Where an execution has the likely trigger of a known symptom, or what few reviewed executions have had. */
export function highlightsOf(evidence: Evidence, forecast: Forecast, index: number): Highlight[] {
  const links = linksOf(evidence, forecast, index);
  const triggers = links.filter(
    ({ chance, rate }, rank) => chance * rate > (rank === 0 ? leastHighlighted.first : leastHighlighted.others),
  );
  const own = [...setAt(evidence.features.ofExecution, index)]
    .map((feature) => ({ feature, weight: suspicion(evidence, feature) }))
    .sort((a, b) => b.weight - a.weight);
  const unusual = own.filter(({ weight }) => weight >= notableShare * own[0].weight);
  const explainer = new Explainer(evidence.corpus, index);
  const spans = [...triggers.slice(0, mostHighlighted.triggers), ...unusual.slice(0, mostHighlighted.unusual)]
    .flatMap(({ feature }) => explainer.places(feature))
    .sort((a, b) => a.side.localeCompare(b.side) || a.start - b.start);
  const merged: Highlight[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (last?.side === span.side && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return merged;
}
