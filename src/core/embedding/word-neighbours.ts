import { range } from '../collections';
import { setCount } from '../corpus/sparse-sets';
import { transposeRows } from './lsa';
import { NeighbourLists } from './neighbour-graph';
import type { TermRows } from './tf-idf';

/** Commoner terms are passed over, which keeps the time linear in the size of the corpus. */
const MOST_DOCUMENTS_OF_A_TERM = 200;

/** For each of the first `owners` documents, those that share its rare words: what LSA smooths away. */
export function wordNeighbours(rows: TermRows, { owners, width }: { owners: number; width: number }): NeighbourLists {
  const count = setCount(rows);
  const { offsets, items, weights } = transposeRows(rows, range(count));
  const lists = new NeighbourLists(owners, width);
  const cosines = new Float32Array(count);
  const touched = new Uint32Array(count);
  for (let owner = 0; owner < owners; owner++) {
    let touches = 0;
    for (let at = rows.offsets[owner]; at < rows.offsets[owner + 1]; at++) {
      const start = offsets[rows.items[at]];
      const end = offsets[rows.items[at] + 1];
      if (end - start > MOST_DOCUMENTS_OF_A_TERM) continue;
      for (let entry = start; entry < end; entry++) {
        if (cosines[items[entry]] === 0) touched[touches++] = items[entry];
        cosines[items[entry]] += rows.weights[at] * weights[entry];
      }
    }
    for (let at = 0; at < touches; at++) {
      if (touched[at] !== owner) lists.offer(owner, touched[at], cosines[touched[at]]);
      cosines[touched[at]] = 0;
    }
  }
  return lists;
}
