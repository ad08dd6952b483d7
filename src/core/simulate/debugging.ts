import { groupBy } from '../base/collections';
import type { Random } from '../base/random';
import type { Corpus } from '../corpus/corpus';
import type { RegionEstimate } from '../strategies/common/strategy';
import { riskIn, type Truth } from './truth';

/** What one trial hands to the paper's second phase. */
interface Handover {
  reviewed: readonly number[];
  regions: readonly RegionEstimate[];
  /** What the strategy would have reviewed next. */
  further: readonly number[];
}

function drawPoisson(random: Random, mean: number): number {
  let count = 0;
  for (let time = -Math.log(1 - random()); time < mean; time -= Math.log(1 - random())) count++;
  return count;
}

/** For each symptom, how many of its failures a developer must see to fix it: at least one, and at most all. */
export function drawNeeds({ failures }: Truth, lambda: number, random: Random): Map<string, number> {
  const shown = groupBy(
    failures.flatMap(({ symptoms }) => symptoms),
    (name) => name,
  );
  return new Map(
    [...shown].map(([name, { length }]) => [name, Math.min(length, Math.max(1, drawPoisson(random, lambda)))]),
  );
}

/**
 * The true risk that remains at each of `shares` of the total cost, which must rise. Failures already reviewed are
 * free. Then come each region's likely members, riskiest region and cheapest member first, until it is fixed.
 */
export function remainingRisk(
  corpus: Corpus,
  truth: Truth,
  { reviewed, regions, further }: Handover,
  needs: ReadonlyMap<string, number>,
  shares: readonly number[],
): number[] {
  const needed = new Map(needs);
  const seen = new Set<number>();
  const isUnfixed = (name: string): boolean => (needed.get(name) ?? 0) > 0;
  function see(index: number): void {
    seen.add(index);
    for (const name of truth.outcomes[index].symptoms) needed.set(name, needed.get(name)! - 1);
  }
  function* picks(): Generator<number> {
    for (const { symptoms, likely } of regions.toSorted((a, b) => b.risk.estimate - a.risk.estimate)) {
      for (const { index } of likely.toSorted((a, b) => corpus.costs[a.index] - corpus.costs[b.index])) {
        if (symptoms.some(isUnfixed)) yield index;
      }
    }
    yield* further;
  }

  const risks: number[] = [];
  function recordBefore(spent: number): void {
    while (shares[risks.length] < spent) {
      risks.push(
        riskIn(
          corpus,
          truth.failures.filter(({ symptoms }) => symptoms.some(isUnfixed)),
        ),
      );
    }
  }
  reviewed.forEach(see);
  let cost = 0;
  for (const index of picks()) {
    if (seen.has(index)) continue;
    recordBefore((cost += corpus.costs[index]) / corpus.totalCost);
    see(index);
  }
  recordBefore(Infinity);
  return risks;
}
