import { addToFeatures, type Features } from '../../features/features';
import type { Sighting } from './evidence';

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
  add(failures: Iterable<Sighting>, sign = 1): this {
    for (const { index, trials } of failures) {
      if (trials > 0) this.trials += sign * trials;
      else this.picked += sign;
      addToFeatures(this.features, index, trials > 0 ? this.trialsWith : this.pickedWith, sign * (trials || 1));
    }
    return this;
  }
}
