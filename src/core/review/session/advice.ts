import { plural } from '../../base/format';
import { defaultSeverity } from '../../settings/settings';
import type { ReviewedCorpus, StrategyUse } from '../log/reviewed-corpus';
import { assess } from '../risk/assessment';
import type { Pace } from './budget';
import { cohortsDue } from './leads';

const TEN_MINUTES = 600_000;
const WORTH_GOING_ON = { newSymptomChance: 0.2, narrowing: 0.15 };
/** Narrowing an interval further than either of these changes no decision. */
const NARROW_ENOUGH = { ofEstimate: 0.25, failureRate: 0.001 };

function percent(share: number): string {
  if (share < 0.01) return 'under 1%';
  return share > 0.95 ? 'over 95%' : `about ${Math.round(share * 100)}%`;
}

/** Whether to go on reviewing, in plain words. */
export function stoppingAdvice(reviewed: ReviewedCorpus, use: StrategyUse, pace: Pace): string {
  const { corpus, state, settings } = reviewed;
  const unreviewed = corpus.size - state.verdicts.size;
  if (unreviewed === 0) return 'Every execution has a verdict, so more reviewing has nothing to add.';
  const reviews = Math.max(1, Math.min(unreviewed, TEN_MINUTES / pace.msPerReview));
  const opening = `Ten more minutes buy about ${plural(reviews, 'review')}.`;
  const assessment = assess(reviewed, use);
  if (cohortsDue(assessment).length > 0)
    return `${opening} It is worth going on, since too few of the changed and new executions have been read.`;
  const outlook = reviewed.model(use).outlook?.(TEN_MINUTES * pace.costPerMs);
  if (!outlook) return opening;
  const { newSymptomChance, narrowing } = outlook;
  const { estimate, low, high } = assessment.risk;
  const usualLoss = defaultSeverity(settings).loss;
  const isWide = high - low > Math.max(NARROW_ENOUGH.ofEstimate * estimate, NARROW_ENOUGH.failureRate * usualLoss);
  const conclusion =
    newSymptomChance >= WORTH_GOING_ON.newSymptomChance || (isWide && narrowing >= WORTH_GOING_ON.narrowing)
      ? 'It is worth going on.'
      : 'This is a good place to stop and debug.';
  return (
    `${opening} The chance that they show a new symptom is ${percent(newSymptomChance)}, ` +
    `and they should narrow the interval by ${percent(narrowing)}. ${conclusion}`
  );
}
