import { Explainer } from '../../analysis/features/features';
import { sum } from '../../base/collections';
import { plural } from '../../base/format';
import { setAt } from '../../corpus/sparse-sets';
import { TUNING } from '../../settings/tuning';
import type { Evidence } from './evidence';
import type { Forecast } from './forecast';
import { holds, type Explanation } from './triggers';

const { agreeing, agreeingIfUnsure, doubtedChance } = TUNING.doubts;

interface Doubt {
  index: number;
  why: string;
}

const isOutvoted = (unsure: boolean, others: number, differing: number): boolean =>
  others >= (unsure ? agreeingIfUnsure : agreeing) * Math.max(1, differing);

/** Passes that have a symptom's trigger, where nearly every other execution with it failed. */
function doubtfulPasses({ corpus, features, verdicts }: Evidence, { symptom, triggers }: Explanation): Doubt[] {
  return triggers.flatMap(({ candidates: [{ feature, chance }], failures }) => {
    if (chance < doubtedChance || failures.length < agreeingIfUnsure) return [];
    const holders = setAt(features.holders, feature);
    const passes = verdicts.filter(({ index, failed }) => !failed && holds(holders, index));
    return passes
      .filter(({ unsure }) => isOutvoted(unsure, failures.length, passes.length))
      .map(({ index }) => ({
        index,
        why: `It passed, but it ${new Explainer(corpus, index).describe(feature)}, like ${plural(failures.length, 'failure')} with “${symptom.name}”.`,
      }));
  });
}

/** Failures that are unlike nearly every other with their symptom, and like executions that passed. */
function doubtfulFailures({ symptom, triggers, strays }: Explanation): Doubt[] {
  const lone = strays.filter(({ chance }) => chance > doubtedChance).map(({ failure }) => failure);
  const explained = sum(triggers.map(({ failures }) => failures.length));
  return lone
    .filter(({ unsure }) => isOutvoted(unsure, explained, lone.length))
    .map(({ index }) => ({
      index,
      why: `It failed with “${symptom.name}”, but it is unlike the ${plural(explained, 'other failure')} with that symptom, and executions like it passed.`,
    }));
}

/** Verdicts that the others contradict, each once. */
export function findDoubts(evidence: Evidence, { explanations }: Forecast): Doubt[] {
  const doubts = explanations.flatMap((each) => [...doubtfulPasses(evidence, each), ...doubtfulFailures(each)]);
  return [...new Map(doubts.map((doubt) => [doubt.index, doubt])).values()];
}
