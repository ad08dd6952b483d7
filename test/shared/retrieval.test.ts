import assert from 'node:assert/strict';
import path from 'node:path';
import { retrievalPrecision } from '../support/retrieval';
import { SHARED } from '../support/files';

describe('retrieval on the newsgroups', () => {
  it('finds 72% or more of 50 in the newsgroup of five examples, over 20 draws for each', async () => {
    const precision = await retrievalPrecision(path.join(SHARED, 'classifiers', 'newsgroups-svm'));
    assert.ok(precision >= 0.72, `${precision}`);
  });
});
