import { getOrAdd, groupBy, maxBy, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import { addMoments, lossQuantile } from '../../base/statistics';
import { TUNING } from '../../settings/tuning';
import type { RegionEstimate } from '../common/strategy';
import type { Evidence, WeighedVerdict } from './evidence';
import { riskOf, type Forecast } from './forecast';
import { Spread } from './spread';

const { likelyChance, untriggeredChance } = TUNING.regions;

interface RegionTotals {
  symptoms: readonly string[];
  seen: WeighedVerdict[];
  failures: number;
  mean: number;
  variance: number;
  likely: Map<number, number>;
}

/** Gives each expected failure to the confirmed set of symptoms that it most resembles. */
export function estimateRegions(evidence: Evidence, forecast: Forecast): RegionEstimate[] {
  const { weights } = evidence.corpus;
  const tallies = new Map<string, RegionTotals>();
  for (const [key, seen] of groupBy(evidence.failures, ({ symptoms }) => regionKey(symptoms))) {
    tallies.set(key, {
      symptoms: seen[0].symptoms,
      seen,
      failures: 0,
      mean: 0,
      variance: 0,
      likely: new Map(),
    });
  }
  addTriggered(evidence, forecast, [...tallies.values()]);
  for (const [{ symptoms, loss }, count] of forecast.strays.standsFor) {
    const tally = tallies.get(regionKey(symptoms))!;
    tally.failures += count;
    tally.mean += count * loss;
    tally.variance += count * (count + 1) * loss ** 2;
  }

  // The regions and the unseen symptoms then add up to the corpus's estimate.
  const { total, correction } = forecast;
  const scale = total.mean > 0 ? (correction * lossQuantile(total, 0.5)) / total.mean : 0;
  const unseenShare = forecast.unseen.mean / (evidence.confirmedLoss + total.mean);
  return [...tallies.values()].map(({ symptoms, seen, failures, mean, variance, likely }) => {
    const confirmed = sum(seen.map(({ index, loss }) => weights[index] * loss));
    // A symptom can have another trigger that has not been met, as the corpus can have another symptom.
    const unmet = unseenShare * (confirmed + mean);
    const more = { mean: correction * mean + unmet, variance: variance + unmet * (confirmed + mean) };
    return {
      symptoms,
      failures: sum(seen.map(({ index }) => weights[index])) + scale * failures,
      risk: riskOf(evidence, seen, more, scale * mean),
      likely: [...likely].map(([index, chance]) => ({ index, chance })),
    };
  });
}

function addTriggered(evidence: Evidence, { explanations }: Forecast, tallies: RegionTotals[]): void {
  const spread = new Spread(evidence);
  const chances = new Map<number, Map<string, number>>();
  const reaches = explanations.map(({ symptom, triggers }) => {
    const named = new Map<number, number>();
    let [unnamed, all] = [0, 0];
    const parts = triggers.map((trigger) =>
      spread.add(trigger, (index, chance, worst) => {
        all += evidence.unreviewed[index] * worst;
        if (chance < likelyChance) {
          unnamed += evidence.unreviewed[index] * worst;
          return;
        }
        named.set(index, (named.get(index) ?? 0) + worst);
        const own = getOrAdd(chances, index, () => new Map<string, number>());
        own.set(symptom.name, 1 - (1 - (own.get(symptom.name) ?? 0)) * (1 - chance));
      }),
    );
    return { symptom, named, unnamed, all, ...addMoments(parts) };
  });

  for (const { symptom, named, unnamed, all, mean, variance } of reaches) {
    const homes = tallies.filter(({ symptoms }) => symptoms.includes(symptom.name));
    const place = (failures: number, own = new Map<string, number>()): RegionTotals => {
      const home = homes.length === 1 ? homes[0] : maxBy(homes, (each) => resemblance(each, own))!;
      const share = all > 0 ? failures / all : 0;
      home.failures += (share * mean) / (symptom.loss || 1);
      home.mean += share * mean;
      home.variance += share * variance;
      return home;
    };
    place(unnamed);
    for (const [index, worst] of named) {
      const { likely } = place(evidence.unreviewed[index] * worst, chances.get(index));
      if (worst >= likelyChance || likely.has(index)) likely.set(index, (likely.get(index) ?? 0) + worst);
    }
  }
}

/** The odds that an execution shows this region's symptoms and no others. */
function resemblance({ symptoms }: RegionTotals, chances: ReadonlyMap<string, number>): number {
  let odds = 1;
  for (const name of symptoms) {
    const chance = chances.get(name) ?? untriggeredChance;
    odds *= chance / (1 - chance + untriggeredChance);
  }
  return odds;
}
