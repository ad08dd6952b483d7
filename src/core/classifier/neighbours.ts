import { memoize } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { embeddingsOf } from '../embedding/embeddings';
import { neighbourGraph, type NeighbourLists } from '../embedding/neighbour-graph';
import { termsOf } from '../embedding/terms';
import { wordNeighbours } from '../embedding/word-neighbours';
import { seededRandom } from '../random';

const NEIGHBOURS = 10;

export interface Neighbours {
  /** The nearest executions. */
  peers: NeighbourLists;
  /** The nearest training items. */
  references: NeighbourLists;
  /** The executions and training items that share the most rare words. */
  wordmates: NeighbourLists;
}

export const neighboursOf = memoize((corpus: Corpus): Neighbours => {
  const shape = { owners: corpus.size, width: NEIGHBOURS };
  return {
    ...neighbourGraph(embeddingsOf(corpus).all, shape, seededRandom(0)),
    wordmates: wordNeighbours(termsOf(corpus).rows, shape),
  };
});
