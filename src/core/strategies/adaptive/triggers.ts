import { holderCount, type Features } from '../../analysis/features/features';
import { firstAtLeast, memoize, sum } from '../../base/collections';
import { setAt } from '../../corpus/sparse-sets';
import { TUNING } from '../../settings/tuning';
import { Tally, type Evidence, type WeighedVerdict, type Symptom } from './evidence';
import { pickedFit, strayFit, triggeredFit, triggeredRate } from './rates';

const { expectedTriggers, usualLoneSymptoms, accountedChance, certainChance, patience, rounds } = TUNING.triggers;
const { negligibleLogOdds, leastChance, leastChanceIfCommon, mostCandidates } = TUNING.triggers;

/** One feature that may be a trigger. */
export interface Candidate {
  feature: number;
  /** The posterior chance that it is the one. */
  chance: number;
  failures: number;
  passes: number;
  rate: number;
  rateVariance: number;
}

/** One cause of a symptom: what is believed of the feature that sets it off. */
export interface Trigger {
  symptom: Symptom;
  /** Likeliest first. */
  candidates: Candidate[];
  /** The failures that it accounts for. */
  failures: WeighedVerdict[];
}

export interface Explanation {
  symptom: Symptom;
  triggers: Trigger[];
  /** Failures that no feature accounts for, each with the chance that this is so. */
  strays: { failure: WeighedVerdict; chance: number }[];
}

const logPriors = memoize(({ priors }: Features): Float64Array =>
  priors.map((prior) => Math.log(expectedTriggers * prior)),
);

/** Where the search for one symptom's triggers stands. */
interface Counts {
  /** All its failures, and those not yet accounted for. */
  failed: Tally;
  left: Tally;
  /** The trials without the symptom, apart from those under the triggers found. */
  passes: number;
  name: string;
}

/** Finds the triggers of one symptom after another. */
export class TriggerFinder {
  /** These two are empty between symptoms. */
  private readonly whole: Tally;
  private readonly rest: Tally;
  /** Added to the log odds against any trigger. */
  private strayBias = 0;

  constructor(private readonly evidence: Evidence) {
    this.whole = new Tally(evidence.features);
    this.rest = new Tally(evidence.features);
  }

  explainAll(): Explanation[] {
    this.strayBias = Math.log(Math.max(1, this.evidence.loneSymptomCount - usualLoneSymptoms));
    return this.evidence.openSymptoms().map((symptom) => this.explain(symptom));
  }

  /** Takes each failure not yet accounted for, and asks which of its features best tells failures from passes. */
  private explain(symptom: Symptom): Explanation {
    const { features, trials } = this.evidence;
    const failed = symptom.tally ?? this.whole.add(symptom.failures);
    const counts = { failed, left: failed, passes: trials - failed.trials, name: symptom.name };
    const left = new Set(symptom.failures);
    const triggers: Trigger[] = [];
    const strays: Explanation['strays'] = [];
    const doubtful = new Map<WeighedVerdict, Candidate[]>();
    for (let round = 0, found = true; round < rounds && found; round++) {
      let misses = 0;
      found = false;
      for (const anchor of left) {
        const candidates = this.candidatesFor(anchor, counts);
        const chance = totalChance(candidates);
        if (chance < accountedChance) {
          doubtful.set(anchor, candidates);
          if (++misses === patience) break;
          continue;
        }
        [misses, found] = [0, true];
        const [{ feature, passes }] = candidates;
        const holders = setAt(features.holders, feature);
        const failures = [...left].filter(({ index }) => holds(holders, index));
        triggers.push({ symptom, candidates, failures });
        counts.passes = Math.max(0, counts.passes - passes);
        for (const failure of failures) {
          left.delete(failure);
          if (chance < certainChance) strays.push({ failure, chance: 1 - chance });
        }
        // The first trigger accounts for most, so it is quicker to count the others.
        counts.left = counts.left === failed ? this.rest.add(left) : this.rest.add(failures, -1);
      }
    }
    for (const failure of left) {
      const candidates = doubtful.get(failure) ?? [];
      if (candidates.length > 0) triggers.push({ symptom, candidates, failures: [] });
      strays.push({ failure, chance: 1 - totalChance(candidates) });
    }
    if (counts.left === this.rest) this.rest.add(left, -1);
    if (failed === this.whole) this.whole.add(symptom.failures, -1);
    return { symptom, triggers, strays };
  }

  /**
   * For each of a failure's features, the log odds that it is a trigger, against the failure's being stray:
   * log prior + triggeredFit(trials with it) + strayFit(trials without it) - strayFit(all trials).
   */
  private scoresOf(own: Uint32Array, { failed, left, passes: allPasses, name }: Counts): Float64Array {
    const { features, trialsWith, corpus } = this.evidence;
    const priors = logPriors(features);
    // A feature's odds are multiplied by 1 + the signature's matches that have it. Its other holders do not count
    // against it, since the signature may be too narrow.
    const matched = this.evidence.matchSharesOf(name);
    const withoutTrigger = strayFit(left.trials, allPasses) + this.strayBias + Math.log(matched?.withNone ?? 1);
    const scores = new Float64Array(own.length).fill(-Infinity);
    for (let at = 0; at < own.length; at++) {
      const feature = own[at];
      const failures = left.trialsWith[feature];
      const passes = trialsWith[feature] - failed.trialsWith[feature];
      // A feature whose executions fail less than the rest is no trigger.
      if (failures * allPasses < passes * left.trials) continue;
      const outside = strayFit(left.trials - failures, Math.max(0, allPasses - passes));
      scores[at] = priors[feature] + triggeredFit(failures, passes) + outside - withoutTrigger;
      if (matched) scores[at] += Math.log(matched.withFeature[feature]);
      if (left.picked === 0) continue;
      scores[at] += pickedFit(left.pickedWith[feature], left.picked, holderCount(features, feature) / corpus.size);
    }
    return scores;
  }

  private candidatesFor(anchor: WeighedVerdict, counts: Counts): Candidate[] {
    const { features, trialsWith, corpus } = this.evidence;
    const { failed, left } = counts;
    const own = setAt(features.ofExecution, anchor.index);
    const scores = this.scoresOf(own, counts);
    const best = scores.reduce((most, score) => Math.max(most, score), 0);
    const likely: { feature: number; odds: number }[] = [];
    let triggered = 0;
    for (let at = 0; at < own.length; at++) {
      if (scores[at] < best - negligibleLogOdds) continue;
      const odds = Math.exp(scores[at] - best);
      triggered += odds;
      likely.push({ feature: own[at], odds });
    }
    const all = triggered + Math.exp(-best);
    const kept = likely
      .filter(
        ({ feature, odds }) =>
          odds / all > leastChance + (leastChanceIfCommon * holderCount(features, feature)) / corpus.size,
      )
      .sort((a, b) => b.odds - a.odds)
      .slice(0, mostCandidates);
    const scale = triggered / all / sum(kept.map(({ odds }) => odds));
    return kept.map(({ feature, odds }) => {
      const [failures, passes] = [left.trialsWith[feature], trialsWith[feature] - failed.trialsWith[feature]];
      return { feature, chance: odds * scale, failures, passes, ...triggeredRate(failures, passes) };
    });
  }
}

const totalChance = (candidates: readonly Candidate[]): number => sum(candidates.map(({ chance }) => chance));

/** A feature's holders are in rising order. */
export const holds = (holders: Uint32Array, index: number): boolean => holders[firstAtLeast(holders, index)] === index;
