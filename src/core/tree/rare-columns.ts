import { invertSets, setAt, SparseSetsBuilder, type SparseSets } from '../corpus/sparse-sets';
import type { Column } from './columns';

/** Counts what sets share by visiting each column's holders. */
export class RareColumns {
  private readonly holders: SparseSets;
  private readonly ofSet: SparseSets;
  /** For each column, where its holders that have not been removed end. */
  private readonly ends: Uint32Array;
  private readonly weights: Int32Array;

  constructor(columns: readonly Column[], count: number) {
    const builder = new SparseSetsBuilder();
    for (const { holders } of columns) {
      for (let i = 0; i < holders.length; i++) builder.add(holders[i]);
      builder.endSet();
    }
    this.holders = builder.build(count);
    this.ofSet = invertSets(this.holders);
    this.ends = this.holders.offsets.slice(1);
    this.weights = Int32Array.from(columns, ({ weight }) => weight);
  }

  /** Adds what a set shares with each other to the total at that one's place. */
  addOverlaps(set: number, places: Int32Array, totals: Int32Array): void {
    const { offsets, items } = this.holders;
    for (const column of setAt(this.ofSet, set)) {
      const weight = this.weights[column];
      for (let at = offsets[column], end = this.ends[column]; at < end; at++) totals[places[items[at]]] += weight;
    }
  }

  remove(set: number): void {
    const { offsets, items } = this.holders;
    for (const column of setAt(this.ofSet, set))
      items[items.indexOf(set, offsets[column])] = items[--this.ends[column]];
  }
}
