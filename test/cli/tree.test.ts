import assert from 'node:assert/strict';
import { range } from '../../src/core/base/collections';
import { assertRefused, carial, carialJson } from '../support/cli';
import { corpusWith } from '../support/files';

describe('carial tree', () => {
  const covering = (id, ...keys) => ({
    id,
    inputText: 'same',
    profile: { never: 0, ...Object.fromEntries(keys.map((key) => [key, 2])) },
  });
  const records = [
    covering('a', 'w', 'x', 'y'),
    covering('far', 'z'),
    { id: 'crash', exitCode: 1 },
    covering('b', 'w', 'x', 'y', 'z'),
  ];

  it("writes SciPy's layout, with the leaves in the order read", () => {
    const merges = (linkage) => carialJson(['tree', corpusWith(records), '--linkage', linkage, '--json']);
    assert.deepEqual(merges('single'), {
      ids: ['a', 'far', 'b'],
      merges: [
        [0, 2, 0.25, 2],
        [1, 3, 0.75, 3],
      ],
    });
    assert.deepEqual(merges('average').merges[1], [1, 3, 0.875, 3]);
    assert.deepEqual(merges('complete').merges[1], [1, 3, 1, 3]);
  });

  it('refuses an exact tree that would not fit in memory, before it starts', () => {
    const many = range(50_001).map((id) => ({ id, profile: { [`a${id % 250}`]: 1, [`b${Math.floor(id / 250)}`]: 1 } }));
    assertRefused(carial(['tree', corpusWith(many), '--linkage', 'ward']), /limited to 50,000 distinct.*--approximate/);
  });

  it('takes a corpus of one execution, and refuses an unknown linkage', () => {
    assert.deepEqual(carialJson(['tree', corpusWith([{ id: 'a' }]), '--json', '--approximate']).merges, []);
    assertRefused(carial(['tree', corpusWith(records), '--linkage', 'median']), /median/);
  });
});
