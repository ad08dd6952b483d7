import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { engineAt, judge } from '../../support/engine';
import { corpusWith, jsonLines } from '../../support/files';
import { fromTable } from './importing';

const rowsOf = (items: number[], pred = 'cat', more = (_: number) => ({})) =>
  jsonLines(items.map((item, i) => ({ ...more(i), pred, embedding: [item, 0.1] })));

const replace = (out: string, text: string) => fromTable(text, { out, replace: true });

/** A corpus whose first row has the true label "dog". */
async function labelled(text: string) {
  const { out, records } = await fromTable(text);
  judge(await engineAt(out), { id: records[0].id, verdict: 'fail', label: 'dog' });
  return out;
}

/** The rows that have a verdict, counted from 0. */
async function judgedRows(out: string) {
  return [...(await engineAt(out)).reviewed.state.verdicts.values()].map(({ index, label }) => [index, label]);
}

describe('predictions with no id and no input', () => {
  const numberings = {
    'row numbers': () => ({}),
    "a data frame's index": (i) => ({ index: i }),
    'a count called idx': (i) => ({ idx: i + 1 }),
    'an empty column of text': () => ({ text: '' }),
  };
  for (const [name, more] of Object.entries(numberings)) {
    it(`give no label to other rows, under ${name}`, async () => {
      const out = await labelled(rowsOf([1, 2], 'cat', more));
      const { note } = await replace(out, rowsOf([3, 4], 'cat', more));
      assert.deepEqual(await judgedRows(out), []);
      assert.match(note, /Taken as new items.*2 of 2 rows.*column of ids/);
    });
  }

  it('keep their labels where they move, are predicted otherwise, or come back', async () => {
    const out = await labelled(rowsOf([1, 2]));
    await replace(out, rowsOf([3, 2, 1], 'eel'));
    assert.deepEqual(await judgedRows(out), [[2, 'dog']]);
    await replace(out, rowsOf([4]));
    await replace(out, rowsOf([5, 1]));
    assert.deepEqual(await judgedRows(out), [[1, 'dog']]);
  });

  it('take no label in a corpus that was written by hand, or whose executions were deleted', async () => {
    const out = corpusWith([{ id: '1', prediction: { label: 'cat' }, embedding: [1, 0.1] }]);
    judge(await engineAt(out), { id: '1', verdict: 'pass' });
    await replace(out, rowsOf([2, 1]));
    assert.deepEqual(await judgedRows(out), [[1, 'cat']]);

    const emptied = await labelled(rowsOf([1]));
    fs.rmSync(path.join(emptied, 'executions.jsonl'));
    await replace(emptied, rowsOf([2]));
    assert.deepEqual(await judgedRows(emptied), []);
  });

  it('keep their labels, with no embedding, only in the very same predictions', async () => {
    const text = 'p_cat,p_dog\n0.9,0.1\n0.2,0.8\n';
    const out = await labelled(text);
    await replace(out, text);
    assert.deepEqual(await judgedRows(out), [[0, 'dog']]);
    await replace(out, 'p_cat,p_dog\n0.7,0.3\n0.2,0.8\n');
    assert.deepEqual(await judgedRows(out), []);
  });

  it('keep their labels under new embeddings once the table gives their ids', async () => {
    const out = await labelled(rowsOf([1, 2]));
    await replace(
      out,
      rowsOf([7, 8], 'eel', (i) => ({ id: i + 1 })),
    );
    assert.deepEqual(await judgedRows(out), [[0, 'dog']]);
  });

  it('never give one id to two items, over any series of imports', async () => {
    const series = fc.array(fc.array(fc.nat(3), { minLength: 1, maxLength: 5 }), { minLength: 2, maxLength: 5 });
    const property = fc.asyncProperty(series, async ([first, ...later]) => {
      const { out, records } = await fromTable(rowsOf(first));
      const items = new Map(records.map(({ id, embedding }) => [id, embedding[0]]));
      for (const next of later) {
        const { records: now } = await replace(out, rowsOf(next));
        assert.equal(new Set(now.map(({ id }) => id)).size, next.length);
        for (const { id, embedding } of now) {
          assert.equal(items.get(id) ?? embedding[0], embedding[0]);
          items.set(id, embedding[0]);
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
