export const NEIGHBOURS = 10;

/** For each owner, `NEIGHBOURS` others, nearest first. A list that is not full ends in -1. */
export interface NeighbourLists {
  readonly indices: Int32Array;
  readonly similarities: Float32Array;
}

export const emptyLists = (owners: number): NeighbourLists => ({
  indices: new Int32Array(owners * NEIGHBOURS).fill(-1),
  // Starting at 0 keeps out whatever is not similar at all, such as a zero vector.
  similarities: new Float32Array(owners * NEIGHBOURS),
});

export const leastListed = ({ similarities }: NeighbourLists, owner: number): number =>
  similarities[(owner + 1) * NEIGHBOURS - 1];

/** Lists another if it is nearer than the owner's last. Most are not, so that test stands apart and is inlined. */
export function offer(lists: NeighbourLists, owner: number, other: number, similarity: number): void {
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
