import type { Corpus } from '../../core/corpus/corpus';
import { SparseSetsBuilder } from '../../core/corpus/sparse-sets';
import { InputError, type Place } from '../../core/errors';

/** Numbers the profile keys, and keeps for each execution the set of those counted above 0. */
export class ProfileIndexer {
  private readonly positions = new Map<string, number>();
  private readonly sets = new SparseSetsBuilder();

  add(profile: Record<string, unknown>, place: Place): void {
    for (const key in profile) {
      const count = profile[key];
      if (typeof count !== 'number') throw new InputError(`the profile's count for "${key}" is not a number`, place);
      if (count <= 0) continue;
      let position = this.positions.get(key);
      if (position === undefined) this.positions.set(key, (position = this.positions.size));
      this.sets.add(position);
    }
    this.sets.endSet();
  }

  build(): Pick<Corpus, 'profiles' | 'profileKeys'> {
    return { profiles: this.sets.build(this.positions.size), profileKeys: [...this.positions.keys()] };
  }
}
