import type { Outlook } from '../strategy';
import type { Evidence } from './evidence';
import type { Forecast } from './forecast';
import type { Hunt } from './hunt';

/** What reviews that cost `moreCost` in all would buy. */
export function outlookOf(evidence: Evidence, { unseen }: Forecast, hunt: Hunt, moreCost: number): Outlook {
  const { corpus, spent } = evidence;
  const rest = corpus.totalCost - spent;
  if (evidence.unobservedWeight === 0) return { newSymptomChance: 0, narrowing: 0 };
  const more = Math.min(moreCost, rest);
  const meanCost = corpus.totalCost / corpus.size;
  const before = spent + meanCost;
  // The hunt's yield falls about as fast as the cost spent grows.
  const { value } = hunt.best(evidence.unobserved);
  const hunted = Math.min(unseen.untried, value * (before / meanCost) * Math.log1p(more / before));
  return {
    newSymptomChance: unseen.chanceIn(more / meanCost, hunted),
    // As for any sample without replacement.
    narrowing: 1 - Math.sqrt((before / (before + more)) * Math.max(0, 1 - more / rest)),
  };
}
