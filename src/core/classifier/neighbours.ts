import type { Corpus } from '../corpus/corpus';
import { kept } from '../corpus/kept';
import { embeddingsOf } from '../embedding/embeddings';
import { neighbourGraph, type NeighbourLists } from '../embedding/neighbour-graph';
import { termsOf } from '../embedding/terms';
import { wordNeighbours } from '../embedding/word-neighbours';
import { seededRandom } from '../random';

const NEIGHBOURS = 10;

/** What is kept between runs is data, without methods. */
export type Lists = Omit<NeighbourLists, 'offer'>;

export interface Neighbours {
  /** The nearest executions. */
  peers: Lists;
  /** The nearest training items. */
  references: Lists;
  /** The executions and training items that share the most rare words. */
  wordmates: Lists;
}

export const neighboursOf = kept('neighbours', (corpus: Corpus): Neighbours => {
  const shape = { owners: corpus.size, width: NEIGHBOURS };
  return {
    ...neighbourGraph(embeddingsOf(corpus).all, shape, seededRandom(0)),
    wordmates: wordNeighbours(termsOf(corpus).rows, shape),
  };
});
