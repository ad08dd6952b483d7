/**
 * Reorders `members` so that the first `count` have the lowest keys, and the next is as a sort would leave it. Hoare's
 * selection, in linear time: a sort of a typed array by a callback is many times slower.
 */
export function partition(members: Uint32Array, keys: ArrayLike<number>, count: number): void {
  let low = 0;
  let high = members.length - 1;
  while (low < high && count <= high) {
    const pivot = keys[members[count]];
    let left = low;
    let right = high;
    while (left <= right) {
      while (keys[members[left]] < pivot) left++;
      while (keys[members[right]] > pivot) right--;
      if (left > right) break;
      const member = members[left];
      members[left++] = members[right];
      members[right--] = member;
    }
    if (right < count) low = left;
    if (count < left) high = right;
  }
}
