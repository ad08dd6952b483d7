import { range } from '../../base/collections';
import { drawBelow, seededRandom, type Random } from '../../base/random';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { setCount } from '../../corpus/sparse-sets';
import { positions, transposeRows, VectorBank } from './bank';
import { embeddingsOf } from './embeddings';
import { termsOf } from './terms';
import { addScaled, partition, vectorAt, type Vectors } from './vectors';

export const NEIGHBOURS = 10;

/** For each owner, `NEIGHBOURS` others, nearest first. A list that is not full ends in -1. */
export interface NeighbourLists {
  readonly indices: Int32Array;
  readonly similarities: Float32Array;
}

const emptyLists = (owners: number): NeighbourLists => ({
  indices: new Int32Array(owners * NEIGHBOURS).fill(-1),
  // Starting at 0 keeps out whatever is not similar at all, such as a zero vector.
  similarities: new Float32Array(owners * NEIGHBOURS),
});

const leastListed = ({ similarities }: NeighbourLists, owner: number): number =>
  similarities[(owner + 1) * NEIGHBOURS - 1];

/** Lists another if it is nearer than the owner's last. Most are not, so that test stands apart and is inlined. */
function offer(lists: NeighbourLists, owner: number, other: number, similarity: number): void {
  if (similarity > leastListed(lists, owner)) insert(lists, owner * NEIGHBOURS, other, similarity);
}

function insert({ indices, similarities }: NeighbourLists, start: number, other: number, similarity: number): void {
  let at = start + NEIGHBOURS - 1;
  for (let known = start; known <= at; known++) if (indices[known] === other) return;
  for (; at > start && similarities[at - 1] < similarity; at--) {
    indices[at] = indices[at - 1];
    similarities[at] = similarities[at - 1];
  }
  indices[at] = other;
  similarities[at] = similarity;
}

const TREES = 6;
const LEAF_SIZE = 100;

interface NeighbourGraph {
  /** Each owner's nearest among the owners. */
  peers: NeighbourLists;
  /** Its nearest among the vectors that follow them. */
  references: NeighbourLists;
}

/** Groups of vectors that lie close together: the leaves of one random projection tree. */
function leavesOf(vectors: Vectors, bank: VectorBank, random: Random): Uint32Array[] {
  const heights = new Float32Array(vectors.count);
  const leaves = [];
  const pending = [positions(vectors.count)];
  for (let members = pending.pop(); members; members = pending.pop()) {
    if (members.length <= LEAF_SIZE) {
      leaves.push(members.sort());
      continue;
    }
    const direction = vectorAt(vectors, members[drawBelow(random, members.length)]).slice();
    addScaled(direction, vectorAt(vectors, members[drawBelow(random, members.length)]), -1);
    const dots = bank.dots(members, direction);
    for (let at = 0; at < members.length; at++) heights[members[at]] = dots[at];
    const middle = members.length >> 1;
    partition(members, heights, middle);
    pending.push(members.subarray(0, middle), members.subarray(middle));
  }
  return leaves;
}

/** Tells an owner and each of the others, all of them at most once, how alike they are. */
function introduce({ peers, references }: NeighbourGraph, bank: VectorBank, owner: number, others: Uint32Array): void {
  const owners = peers.indices.length / NEIGHBOURS;
  const similarities = bank.dots(others, owner);
  for (let at = 0; at < others.length; at++) {
    const other = others[at];
    offer(other < owners ? peers : references, owner, other, similarities[at]);
    if (other < owners) offer(peers, other, owner, similarities[at]);
  }
}

/** A peer's neighbours are likely neighbours too, which mends most of what the trees cut apart. */
function askPeers(
  graph: NeighbourGraph,
  bank: VectorBank,
  askers: Uint32Array,
  { indices }: NeighbourLists,
  count: number,
): void {
  const lastAsker = new Int32Array(count).fill(-1);
  const candidates = new Uint32Array(NEIGHBOURS ** 2);
  for (const asker of askers) {
    lastAsker[asker] = asker;
    let found = 0;
    for (let rank = 0; rank < NEIGHBOURS; rank++) {
      const peer = graph.peers.indices[asker * NEIGHBOURS + rank];
      if (peer < 0) break;
      for (let at = peer * NEIGHBOURS; at < (peer + 1) * NEIGHBOURS; at++) {
        const other = indices[at];
        if (other < 0 || lastAsker[other] === asker) continue;
        lastAsker[other] = asker;
        candidates[found++] = other;
      }
    }
    introduce(graph, bank, asker, candidates.subarray(0, found));
  }
}

/** Approximate nearest neighbours of the first `owners` vectors, in O(n log n). Indices are positions in `vectors`. */
export function neighbourGraph(vectors: Vectors, owners: number, random: Random): NeighbourGraph {
  const { count } = vectors;
  const bank = new VectorBank(vectors);
  const graph = { peers: emptyLists(owners), references: emptyLists(owners) };
  let leaves: Uint32Array[] = [];
  for (let tree = 0; tree < (count > LEAF_SIZE ? TREES : 1); tree++) {
    leaves = leavesOf(vectors, bank, random);
    for (const leaf of leaves)
      for (let at = 0; at < leaf.length && leaf[at] < owners; at++)
        introduce(graph, bank, leaf[at], leaf.subarray(at + 1));
  }
  // Leaf by leaf, so that one asker's candidates are still in the processor's cache for the next.
  const askers = Uint32Array.from(leaves.flatMap((leaf) => [...leaf].filter((member) => member < owners)));
  for (const lists of [graph.peers, graph.references]) askPeers(graph, bank, askers, lists, count);
  return graph;
}

/** Each execution's nearest executions and training items by their embeddings, found for all of them at once. */
export const neighboursOf = kept('neighbours', (corpus: Corpus) =>
  neighbourGraph(embeddingsOf(corpus).all, corpus.size, seededRandom(0)),
);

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
