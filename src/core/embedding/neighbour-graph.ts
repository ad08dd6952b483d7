import { drawBelow, type Random } from '../random';
import { addScaled, dotAt, similarityTo, vectorAt, type Vectors } from './vectors';

const TREES = 6;
const LEAF_SIZE = 100;

/** For each vector, `width` neighbours, nearest first. A list that is not full ends in -1. */
export class NeighbourLists {
  readonly indices: Int32Array;
  readonly similarities: Float32Array;

  constructor(
    count: number,
    readonly width: number,
  ) {
    this.indices = new Int32Array(count * width).fill(-1);
    // Starting at 0 keeps out whatever is not similar at all, such as a zero vector.
    this.similarities = new Float32Array(count * width);
  }

  offer(owner: number, index: number, similarity: number): void {
    const { indices, similarities, width } = this;
    const start = owner * width;
    let at = start + width - 1;
    if (similarity <= similarities[at]) return;
    for (let known = start; known <= at; known++) if (indices[known] === index) return;
    for (; at > start && similarities[at - 1] < similarity; at--) {
      indices[at] = indices[at - 1];
      similarities[at] = similarities[at - 1];
    }
    indices[at] = index;
    similarities[at] = similarity;
  }
}

/** Groups of vectors that lie close together: the leaves of one random projection tree. */
function* leaves(vectors: Vectors, random: Random): Generator<Uint32Array> {
  const heights = new Float32Array(vectors.count);
  const pending = [Uint32Array.from({ length: vectors.count }, (_, i) => i)];
  for (let members = pending.pop(); members; members = pending.pop()) {
    if (members.length <= LEAF_SIZE) {
      yield members;
      continue;
    }
    const direction = vectorAt(vectors, members[drawBelow(random, members.length)]).slice();
    addScaled(direction, vectorAt(vectors, members[drawBelow(random, members.length)]), -1);
    for (const member of members) heights[member] = similarityTo(vectors, member, direction);
    members.sort((a, b) => heights[a] - heights[b]);
    const middle = members.length >> 1;
    pending.push(members.subarray(0, middle), members.subarray(middle));
  }
}

/** A peer's neighbours are likely neighbours too, which mends most of what the trees cut apart. */
function askPeers({ values, dimensions, count }: Vectors, peers: NeighbourLists, lists: NeighbourLists): void {
  const { width } = peers;
  const lastAsker = new Int32Array(count).fill(-1);
  for (let a = 0; a * width < peers.indices.length; a++) {
    lastAsker[a] = a;
    for (const peer of peers.indices.slice(a * width, (a + 1) * width)) {
      if (peer < 0) break;
      for (let at = peer * width; at < (peer + 1) * width; at++) {
        const b = lists.indices[at];
        if (b < 0 || lastAsker[b] === a) continue;
        lastAsker[b] = a;
        const similarity = dotAt(values, a * dimensions, values, b * dimensions, dimensions);
        lists.offer(a, b, similarity);
        if (lists === peers) peers.offer(b, a, similarity);
      }
    }
  }
}

/**
 * Approximate nearest neighbours in O(n log n). Each of the first `owners` vectors gets two lists: of its own kind,
 * and of the references that follow them. Indices are positions in `vectors`.
 */
export function neighbourGraph(
  vectors: Vectors,
  { owners, width }: { owners: number; width: number },
  random: Random,
): { peers: NeighbourLists; references: NeighbourLists } {
  const { values, dimensions, count } = vectors;
  const peers = new NeighbourLists(owners, width);
  const references = new NeighbourLists(owners, width);
  for (let tree = 0; tree < (count > LEAF_SIZE ? TREES : 1); tree++) {
    for (const leaf of leaves(vectors, random)) {
      leaf.sort();
      for (let i = 0; i < leaf.length && leaf[i] < owners; i++) {
        const a = leaf[i];
        for (let j = i + 1; j < leaf.length; j++) {
          const b = leaf[j];
          const similarity = dotAt(values, a * dimensions, values, b * dimensions, dimensions);
          (b < owners ? peers : references).offer(a, b, similarity);
          if (b < owners) peers.offer(b, a, similarity);
        }
      }
    }
  }
  askPeers(vectors, peers, peers);
  askPeers(vectors, peers, references);
  return { peers, references };
}
