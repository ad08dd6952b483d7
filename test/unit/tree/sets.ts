import { SparseSetsBuilder } from '../../../src/core/corpus/sparse-sets';

export function sparseSets(sets: number[][]) {
  const builder = new SparseSetsBuilder();
  let universe = 0;
  for (const set of sets) {
    for (const item of set) {
      builder.add(item);
      universe = Math.max(universe, item + 1);
    }
    builder.endSet();
  }
  return builder.build(universe);
}
