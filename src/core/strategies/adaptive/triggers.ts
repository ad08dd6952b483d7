import { memoize, sum } from '../../collections';
import { setAt } from '../../corpus/sparse-sets';
import { addToFeatures, type Features, holderCount } from '../../features/features';
import type { Evidence, Sighting, Symptom } from './evidence';
import { pickedFit, strayFit, triggeredFit, triggeredRate } from './rates';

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
  failures: Sighting[];
}

export interface Explanation {
  symptom: Symptom;
  triggers: Trigger[];
  /** Failures that no feature accounts for, each with the chance that this is so. */
  strays: { failure: Sighting; chance: number }[];
}

const MOST_CANDIDATES = 40;
const NEGLIGIBLE_LOG_ODDS = 10;
const LEAST_CHANCE = 0.002;
/** A common feature takes long to carry over to the corpus, so it needs a better chance to be kept. */
const LEAST_CHANCE_IF_COMMON = 0.05;
/** After so many failures in a row that no feature accounts for, the rest are taken to be the same. */
const PATIENCE = 12;

/** How many triggers a symptom is expected to have, before any is known. */
const EXPECTED_TRIGGERS = 3;

/** More symptoms than this that were seen just once suggest that symptoms here do not follow features. */
const USUAL_LONE_SYMPTOMS = 5;

const logPriors = memoize(({ priors }: Features): Float64Array =>
  priors.map((prior) => Math.log(EXPECTED_TRIGGERS * prior)),
);

/** Finds the triggers of one symptom after another. It holds counts by feature, which are 0 between symptoms. */
export class TriggerFinder {
  /** The trials of the symptom's failures. */
  private readonly failed: Float64Array;
  /** The same, for the failures not yet accounted for. */
  private readonly left: Float64Array;
  /** How many of those not yet accounted for were picked by a person or a check. */
  private readonly leftPicked: Float64Array;
  private totals = { left: 0, picked: 0, passes: 0 };
  /** Added to the log odds against any trigger. */
  private strayBias = 0;

  constructor(private readonly evidence: Evidence) {
    const { count } = evidence.features;
    [this.failed, this.left, this.leftPicked] = [0, 0, 0].map(() => new Float64Array(count));
  }

  explainAll(): Explanation[] {
    this.strayBias = Math.log(Math.max(1, this.evidence.loneSymptomCount - USUAL_LONE_SYMPTOMS));
    return this.evidence.openSymptoms().map((symptom) => this.explain(symptom));
  }

  /** Takes each failure not yet accounted for, and asks which of its features best tells failures from passes. */
  private explain(symptom: Symptom): Explanation {
    const { features, trials } = this.evidence;
    this.totals = { left: 0, picked: 0, passes: trials - sum(symptom.failures.map((failure) => failure.trials)) };
    for (const failure of symptom.failures) {
      this.tally(failure, this.failed, failure.trials);
      this.count(failure, 1);
    }
    const left = new Set(symptom.failures);
    const triggers: Trigger[] = [];
    const strays: Explanation['strays'] = [];
    const doubtful = new Map<Sighting, Candidate[]>();
    // A lone failure looks stray while many others are unaccounted for, so the strays get a second round.
    for (let round = 0, found = true; round < 2 && found; round++) {
      let misses = 0;
      found = false;
      for (const anchor of left) {
        const candidates = this.candidatesFor(anchor);
        const chance = totalChance(candidates);
        if (chance < 0.5) {
          doubtful.set(anchor, candidates);
          if (++misses === PATIENCE) break;
          continue;
        }
        [misses, found] = [0, true];
        const [{ feature, passes }] = candidates;
        const holders = setAt(features.holders, feature);
        const failures = [...left].filter(({ index }) => holds(holders, index));
        triggers.push({ symptom, candidates, failures });
        this.totals.passes = Math.max(0, this.totals.passes - passes);
        for (const failure of failures) {
          left.delete(failure);
          this.count(failure, -1);
          if (chance < 0.99) strays.push({ failure, chance: 1 - chance });
        }
      }
    }
    for (const failure of left) {
      const candidates = doubtful.get(failure) ?? [];
      if (candidates.length > 0) triggers.push({ symptom, candidates, failures: [] });
      strays.push({ failure, chance: 1 - totalChance(candidates) });
      this.count(failure, -1);
    }
    for (const failure of symptom.failures) this.tally(failure, this.failed, -failure.trials);
    return { symptom, triggers, strays };
  }

  /** For each of a failure's features, the log odds that it is a trigger, against the failure's being stray. */
  private scoresOf(own: Uint32Array): Float64Array {
    const { features, trialsWith, corpus } = this.evidence;
    const { failed, left, leftPicked, totals } = this;
    const priors = logPriors(features);
    const withoutTrigger = strayFit(totals.left, totals.passes) + this.strayBias;
    const scores = new Float64Array(own.length).fill(-Infinity);
    for (let at = 0; at < own.length; at++) {
      const feature = own[at];
      const failures = left[feature];
      const passes = trialsWith[feature] - failed[feature];
      // A feature whose executions fail less than the rest is no trigger.
      if (failures * totals.passes < passes * totals.left) continue;
      const outside = strayFit(totals.left - failures, Math.max(0, totals.passes - passes));
      scores[at] = priors[feature] + triggeredFit(failures, passes) + outside - withoutTrigger;
      if (totals.picked === 0) continue;
      scores[at] += pickedFit(leftPicked[feature], totals.picked, holderCount(features, feature) / corpus.size);
    }
    return scores;
  }

  private candidatesFor(anchor: Sighting): Candidate[] {
    const { features, trialsWith, corpus } = this.evidence;
    const { failed, left } = this;
    const own = setAt(features.ofExecution, anchor.index);
    const scores = this.scoresOf(own);
    const best = scores.reduce((most, score) => Math.max(most, score), 0);
    const likely: { feature: number; odds: number }[] = [];
    let triggered = 0;
    for (let at = 0; at < own.length; at++) {
      if (scores[at] < best - NEGLIGIBLE_LOG_ODDS) continue;
      const odds = Math.exp(scores[at] - best);
      triggered += odds;
      likely.push({ feature: own[at], odds });
    }
    const all = triggered + Math.exp(-best);
    const kept = likely
      .filter(
        ({ feature, odds }) =>
          odds / all > LEAST_CHANCE + (LEAST_CHANCE_IF_COMMON * holderCount(features, feature)) / corpus.size,
      )
      .sort((a, b) => b.odds - a.odds)
      .slice(0, MOST_CANDIDATES);
    const scale = triggered / all / sum(kept.map(({ odds }) => odds));
    return kept.map(({ feature, odds }) => {
      const [failures, passes] = [left[feature], trialsWith[feature] - failed[feature]];
      return { feature, chance: odds * scale, failures, passes, ...triggeredRate(failures, passes) };
    });
  }

  private count(failure: Sighting, sign: number): void {
    this.totals.left += sign * failure.trials;
    if (failure.trials > 0) return this.tally(failure, this.left, sign * failure.trials);
    this.totals.picked += sign;
    this.tally(failure, this.leftPicked, sign);
  }

  private tally({ index }: Sighting, counts: Float64Array, amount: number): void {
    addToFeatures(this.evidence.features, index, counts, amount);
  }
}

export const totalChance = (candidates: readonly Candidate[]): number => sum(candidates.map(({ chance }) => chance));

/** Binary search, since a feature's holders are in rising order. */
export function holds(holders: Uint32Array, index: number): boolean {
  let [low, high] = [0, holders.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holders[middle] < index) low = middle + 1;
    else high = middle;
  }
  return holders[low] === index;
}
