import assert from 'node:assert/strict';
import { remainderOf } from '../../../src/extension/review/review';

describe('what is left of "more like this"', () => {
  it('shrinks with each similar execution that is answered, and not with the one that they are like', () => {
    const asked = { method: 'moreLikeThis', params: { id: 'a' } };
    const left = ['a', 'b', 'c'].reduce((step, id) => remainderOf(step, id), asked);
    assert.deepEqual(left.params, { id: 'a', count: 3 });
  });
});
