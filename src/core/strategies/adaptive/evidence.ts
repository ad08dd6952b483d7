import { addToFeatures, featuresOf, type Features } from '../../analysis/features/features';
import { getOrAdd } from '../../base/collections';
import { mean } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import type { Settings } from '../../settings/settings';
import { TUNING } from '../../settings/tuning';
import { SAMPLE_MOVE, type BareVerdict, type StrategyOptions } from '../common/strategy';

export const ADAPTIVE = 'adaptive';

/** A tally takes memory for every feature, so fewer failures than this are counted afresh when needed. */
const TALLIED_FROM = 32;

export interface WeighedVerdict extends Omit<BareVerdict, 'selection' | 'label'> {
  /**
   * How much it says of failure rates. One that a person or a check picked says nothing, since it may have been
   * picked for the very look of failing. A strategy picks by features alone, which the model accounts for.
   */
  trials: number;
  /** The chance with which the survey drew it, or 0. */
  drawChance: number;
}

export interface Symptom {
  name: string;
  loss: number;
  /** Cheapest first. */
  failures: readonly WeighedVerdict[];
  tally?: Tally;
}

/** One symptom's failures, in the order seen. */
interface Trail {
  failures: WeighedVerdict[];
  /** The same for symptoms that always came together. */
  key: string;
  tally?: Tally;
  /** Kept until the next failure. */
  symptom?: Symptom;
}

/** The verdicts so far, and their counts by feature. */
export class Evidence {
  readonly features: Features;
  readonly verdicts: WeighedVerdict[] = [];
  readonly failures: WeighedVerdict[] = [];
  /** For each feature, the trials of the executions that have it. */
  readonly trialsWith: Float64Array;
  /** Each execution's weight, or 0 once it has a verdict. */
  readonly unreviewed: Float64Array;
  unreviewedWeight: number;
  trials = 0;
  confirmedLoss = 0;
  /** The review cost of all that a person has read. */
  spent = 0;
  spentOnSurvey = 0;
  private readonly trails = new Map<string, Trail>();
  private readonly matchShares = new Map<string, { shares?: ReturnType<Evidence['matchSharesOf']> }>();

  constructor(
    readonly corpus: Corpus,
    readonly settings: Settings,
    private readonly matches: NonNullable<StrategyOptions['matches']> = [],
  ) {
    this.features = featuresOf(corpus);
    this.trialsWith = new Float64Array(this.features.count);
    this.unreviewed = new Float64Array(corpus.weights);
    this.unreviewedWeight = corpus.totalWeight;
  }

  add(verdict: BareVerdict): void {
    const { index, failed, unsure, loss, symptoms, selection } = verdict;
    const pickedByFeatures = selection.strategy !== undefined || ['similar', SAMPLE_MOVE].includes(selection.move);
    const trials = !pickedByFeatures ? 0 : unsure ? TUNING.evidence.unsureTrials : 1;
    // Another strategy's draws may give some executions no chance at all.
    const drawChance = selection.strategy === ADAPTIVE ? (selection.probability ?? 0) : 0;
    const weighed = { index, failed, unsure, symptoms, loss, trials, drawChance };
    this.verdicts.push(weighed);
    this.trials += trials;
    this.spent += this.corpus.costs[index];
    if (drawChance > 0) this.spentOnSurvey += this.corpus.costs[index];
    addToFeatures(this.features, index, this.trialsWith, trials);
    this.confirmedLoss += this.unreviewed[index] * loss;
    this.unreviewedWeight -= this.unreviewed[index];
    this.unreviewed[index] = 0;
    if (!failed) return;
    this.failures.push(weighed);
    for (const name of symptoms) {
      const trail = getOrAdd(this.trails, name, (): Trail => ({ failures: [], key: '' }));
      trail.key += `${index},`;
      trail.symptom = undefined;
      trail.tally?.add([weighed]);
      if (trail.failures.push(weighed) === TALLIED_FROM) trail.tally = new Tally(this.features).add(trail.failures);
    }
  }

  /** As `unreviewed`, less the share of this symptom's loss that a signature has already found in each execution. */
  exposedTo({ name, loss }: Pick<Symptom, 'name' | 'loss'>): Float64Array {
    if (this.matches.length === 0) return this.unreviewed;
    const exposed = this.unreviewed.slice();
    for (const match of this.matches)
      exposed[match.index] *= match.symptoms.includes(name) ? 0 : Math.max(0, 1 - match.loss / loss) || 0;
    return exposed;
  }

  /** For each feature, the share of a symptom's matches that have it. A failure counts as one more, which has it. */
  matchSharesOf(name: string): { withFeature: Float64Array; withNone: number } | undefined {
    return getOrAdd(this.matchShares, name, () => {
      const own = this.matches.filter(({ symptoms }) => symptoms.includes(name));
      if (own.length === 0) return {};
      const withNone = 1 / (own.length + 1);
      const withFeature = new Float64Array(this.features.count).fill(withNone);
      for (const { index } of own) addToFeatures(this.features, index, withFeature, withNone);
      return { shares: { withFeature, withNone } };
    }).shares;
  }

  get symptomCount(): number {
    return this.trails.size;
  }

  /** How many symptoms have been seen just once. */
  get loneSymptomCount(): number {
    return [...this.trails.values()].filter(({ failures }) => failures.length === 1).length;
  }

  /** Those that unreviewed executions may show, worst first. Symptoms that always came together are one. */
  openSymptoms(): Symptom[] {
    const { costs } = this.corpus;
    const distinct = new Map<string, Symptom>();
    for (const [name, trail] of this.trails) {
      if (distinct.has(trail.key)) continue;
      const { failures, tally } = trail;
      trail.symptom ??= {
        name,
        loss: lossOf(failures),
        failures: failures.toSorted((a, b) => costs[a.index] - costs[b.index]),
        tally,
      };
      distinct.set(trail.key, trail.symptom);
    }
    return [...distinct.values()].sort((a, b) => b.loss - a.loss);
  }
}

/** A failure is as severe as its worst symptom, so it gives only a bound for one that came with others. */
function lossOf(failures: readonly WeighedVerdict[]): number {
  const alone = failures.filter(({ symptoms }) => symptoms.length === 1);
  if (alone.length > 0) return mean(alone.map(({ loss }) => loss));
  return failures.reduce((least, { loss }) => Math.min(least, loss), Infinity);
}

/** Some failures, counted in all and by feature. */
export class Tally {
  trials = 0;
  readonly trialsWith: Float64Array;
  /** Those that a person or a check picked, which are no trials. */
  picked = 0;
  readonly pickedWith: Float64Array;

  constructor(private readonly features: Features) {
    this.trialsWith = new Float64Array(features.count);
    this.pickedWith = new Float64Array(features.count);
  }

  /** With a `sign` of -1, takes them out again. */
  add(failures: Iterable<WeighedVerdict>, sign = 1): this {
    for (const { index, trials } of failures) {
      if (trials > 0) this.trials += sign * trials;
      else this.picked += sign;
      addToFeatures(this.features, index, trials > 0 ? this.trialsWith : this.pickedWith, sign * (trials || 1));
    }
    return this;
  }
}
