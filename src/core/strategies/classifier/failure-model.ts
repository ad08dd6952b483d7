import { NEIGHBOURS, neighboursOf, wordNeighboursOf } from '../../analysis/embedding/neighbours';
import { getOrAdd, memoize } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import type { BareVerdict } from '../common/strategy';
import { evidenceOf, RIVALS } from './evidence';
import { predictionsOf } from './predictions';
import { fitShared, weightOf, type SharedFit } from './shared-fit';

/** How far verdicts are expected to move the log odds of a confusion, and of a neighbour. */
const VARIANCE = { confusion: 0.5, neighbour: 1 };

/** Each prediction's likeliest confusion, numbered from 0. */
const confusionsOf = memoize((corpus: Corpus): { confusionAt: Uint32Array; count: number } => {
  const { labels, labelAt } = predictionsOf(corpus);
  const { rivals } = evidenceOf(corpus);
  const numbers = new Map<number, number>();
  const confusionAt = new Uint32Array(corpus.size).map((_, index) =>
    getOrAdd(numbers, labelAt[index] * labels.length + rivals[index * RIVALS], () => numbers.size),
  );
  return { confusionAt, count: numbers.size };
});

/** For each of some groups, a shift in log odds that its verdicts have in common, after one Newton step from none. */
class Shifts {
  /** What each shift multiplies the odds of being right by. */
  readonly factors: Float64Array;
  private readonly gradients: Float64Array;
  private readonly curvatures: Float64Array;

  constructor(groups: number, variance: number) {
    this.factors = new Float64Array(groups).fill(1);
    this.gradients = new Float64Array(groups);
    this.curvatures = new Float64Array(groups).fill(1 / variance);
  }

  add(group: number, verdict: BareVerdict, chance: number): void {
    this.gradients[group] += weightOf(verdict) * (Number(verdict.failed) - chance);
    this.curvatures[group] += weightOf(verdict) * chance * (1 - chance);
    this.factors[group] = Math.exp(-this.gradients[group] / this.curvatures[group]);
  }
}

/** Moves the shared chances by the verdicts on each prediction's neighbours and on its likeliest confusion. */
class LocalFit {
  private readonly byConfusion: Shifts;
  private readonly byNeighbour: Shifts;
  private readonly chances: Float64Array;
  private taken?: number;

  constructor(
    private readonly corpus: Corpus,
    readonly shared: SharedFit,
  ) {
    this.byConfusion = new Shifts(confusionsOf(corpus).count, VARIANCE.confusion);
    this.byNeighbour = new Shifts(corpus.size, VARIANCE.neighbour);
    this.chances = new Float64Array(corpus.size);
  }

  /** The list may only grow from one call to the next, and each call writes into the same array. */
  chancesAfter(verdicts: readonly BareVerdict[]): Float64Array {
    const { chances } = this;
    if (this.taken === verdicts.length) return chances;
    for (const verdict of verdicts.slice(this.taken)) this.take(verdict);
    this.taken = verdicts.length;
    const { confusionAt } = confusionsOf(this.corpus);
    const { passOdds } = this.shared;
    const [ofConfusion, ofNeighbours] = [this.byConfusion.factors, this.byNeighbour.factors];
    for (let index = 0; index < chances.length; index++)
      chances[index] = 1 / (1 + passOdds[index] * ofConfusion[confusionAt[index]] * ofNeighbours[index]);
    return chances;
  }

  private take(verdict: BareVerdict): void {
    const { corpus } = this;
    const { index } = verdict;
    const { labelAt } = predictionsOf(corpus);
    const chance = this.shared.chances[index];
    this.byConfusion.add(confusionsOf(corpus).confusionAt[index], verdict, chance);
    for (const { indices } of [neighboursOf(corpus).peers, wordNeighboursOf(corpus)]) {
      for (let at = index * NEIGHBOURS; at < (index + 1) * NEIGHBOURS; at++) {
        const other = indices[at];
        if (other >= 0 && other < corpus.size && labelAt[other] === labelAt[index])
          this.byNeighbour.add(other, verdict, chance);
      }
    }
  }
}

const FITTED_BITS = 7;

/**
 * How many verdicts the shared weights are fitted to: all up to 128, and then all but the last 1.6% at most. Refitting
 * after each would take quadratic time, and starting from the last fit would make a choice depend on more than the log.
 */
function fittedCount(verdicts: number): number {
  const dropped = Math.max(0, 32 - Math.clz32(verdicts) - FITTED_BITS);
  return (verdicts >> dropped) << dropped;
}

/** The chance that each prediction is wrong, from the evidence and the verdicts. */
export class FailureModel {
  readonly verdicts: BareVerdict[] = [];
  /** 1 for each execution that has a verdict. */
  readonly reviewed: Uint8Array;
  private fitted?: { count: number; fit: SharedFit };
  private local?: LocalFit;

  constructor(readonly corpus: Corpus) {
    this.reviewed = new Uint8Array(corpus.size);
  }

  addVerdict(verdict: BareVerdict): void {
    this.verdicts.push(verdict);
    this.reviewed[verdict.index] = 1;
  }

  /** From the few weights that all predictions share. Estimates rest on these, since they cannot follow single verdicts. */
  get chances(): Float64Array {
    return this.shared.chances;
  }

  /** Also moved by the verdicts on each prediction's neighbours and on its likeliest confusion. Valid until the next verdict. */
  get localChances(): Float64Array {
    const { shared } = this;
    if (this.local?.shared !== shared) this.local = new LocalFit(this.corpus, shared);
    return this.local.chancesAfter(this.verdicts);
  }

  private get shared(): SharedFit {
    const count = fittedCount(this.verdicts.length);
    if (this.fitted?.count !== count)
      this.fitted = { count, fit: fitShared(this.corpus, this.verdicts.slice(0, count)) };
    return this.fitted.fit;
  }
}
