import type { Corpus } from '../corpus/corpus';
import type { Observation } from '../strategies/strategy';
import { LocalFit } from './local-fit';
import { fitShared, type SharedFit } from './shared-fit';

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
  readonly observations: Observation[] = [];
  /** 1 for each execution that has a verdict. */
  readonly observed: Uint8Array;
  private fitted?: { count: number; fit: SharedFit };
  private local?: LocalFit;

  constructor(readonly corpus: Corpus) {
    this.observed = new Uint8Array(corpus.size);
  }

  observe(observation: Observation): void {
    this.observations.push(observation);
    this.observed[observation.index] = 1;
  }

  /** From the few weights that all predictions share. Estimates rest on these, since they cannot follow single verdicts. */
  get chances(): Float64Array {
    return this.shared.chances;
  }

  /** Also moved by the verdicts on each prediction's neighbours and on its likeliest confusion. Valid until the next verdict. */
  get localChances(): Float64Array {
    const { shared } = this;
    if (this.local?.shared !== shared) this.local = new LocalFit(this.corpus, shared);
    return this.local.chancesAfter(this.observations);
  }

  private get shared(): SharedFit {
    const count = fittedCount(this.observations.length);
    if (this.fitted?.count !== count)
      this.fitted = { count, fit: fitShared(this.corpus, this.observations.slice(0, count)) };
    return this.fitted.fit;
  }
}
