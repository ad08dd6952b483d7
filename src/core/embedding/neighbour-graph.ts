import type { Corpus } from '../corpus/corpus';
import { kept } from '../corpus/kept';
import { drawBelow, seededRandom, type Random } from '../random';
import { positions, VectorBank } from './bank';
import { embeddingsOf } from './embeddings';
import { emptyLists, NEIGHBOURS, offer, type NeighbourLists } from './neighbour-lists';
import { partition } from './partition';
import { addScaled, vectorAt, type Vectors } from './vectors';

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

/** Each execution's nearest executions, and its nearest training items. */
export const neighboursOf = kept('neighbours', (corpus: Corpus) =>
  neighbourGraph(embeddingsOf(corpus).all, corpus.size, seededRandom(0)),
);
