import { range } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { kept } from '../corpus/kept';
import { setCount } from '../corpus/sparse-sets';
import { emptyLists, leastListed, offer, type NeighbourLists } from './neighbour-lists';
import { transposeRows } from './term-rows';
import { termsOf } from './terms';

/** Commoner terms are passed over, which keeps the time linear in the size of the corpus. */
const MOST_DOCUMENTS_OF_A_TERM = 200;

/** For each execution, the executions and training items that share its rare words: what LSA smooths away. */
export const wordNeighboursOf = kept('word-neighbours', (corpus: Corpus): NeighbourLists => {
  const { rows } = termsOf(corpus);
  const count = setCount(rows);
  const { offsets, items, weights } = transposeRows(rows, range(count));
  const lists = emptyLists(corpus.size);
  const cosines = new Float32Array(count);
  const touched = new Uint32Array(count + 1);
  function search(owner: number): void {
    let touches = 0;
    for (let at = rows.offsets[owner]; at < rows.offsets[owner + 1]; at++) {
      const start = offsets[rows.items[at]];
      const end = offsets[rows.items[at] + 1];
      if (end - start > MOST_DOCUMENTS_OF_A_TERM) continue;
      const weight = rows.weights[at];
      for (let entry = start; entry < end; entry++) {
        const other = items[entry];
        const before = cosines[other];
        // Without a branch, which the processor could not predict.
        touched[touches] = other;
        touches += +(before === 0);
        cosines[other] = before + weight * weights[entry];
      }
    }
    cosines[owner] = 0;
    for (let at = 0, least = 0; at < touches; at++) {
      const other = touched[at];
      if (cosines[other] > least) {
        offer(lists, owner, other, cosines[other]);
        least = leastListed(lists, owner);
      }
      cosines[other] = 0;
    }
  }
  for (let owner = 0; owner < corpus.size; owner++) search(owner);
  return lists;
});
