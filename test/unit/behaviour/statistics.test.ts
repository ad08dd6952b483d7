import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../../src/core/base/collections';
import { seededRandom } from '../../../src/core/base/random';
import { exactShare, pairedEffect, unpairedEffect } from '../../../src/core/base/statistics';
import { concludeBehaviour } from '../../../src/core/checks/behaviour';
import { binOf, binsFor, edgeOf } from '../../../src/protocol/histogram';
import { ROOT } from '../../support/files';

const saved = JSON.parse(fs.readFileSync(path.join(ROOT, 'test', 'fixtures', 'behaviour', 'scipy.json'), 'utf8'));

function assertAsSaved({ tTest, ...interval }, expected) {
  const actual = { ...interval, ...tTest };
  for (const [name, value] of Object.entries<number>(expected)) {
    assert.ok(Math.abs(actual[name] - value) <= 1e-8 * Math.abs(value), `${name}: ${actual[name]} is not ${value}`);
  }
}

const statusOf = (rule, changes: number[]) =>
  concludeBehaviour(
    { set: 's', ...rule },
    changes.map((after, i) => ({ id: `e${i}`, value: 0, after })),
  ).status;

const around = (centre: number, spread = 0.01) => range(12).map((i) => centre + (i % 2 ? spread : -spread));

describe('the statistics of behaviour tests', () => {
  it('agree with SciPy', () => {
    assert.deepEqual([saved.unpaired.length, saved.paired.length, saved.shares.length], [4, 4, 4]);
    for (const { a, b, significance, expected } of saved.unpaired)
      assertAsSaved(unpairedEffect(a, b, significance), expected);
    for (const { differences, significance, expected } of saved.paired)
      assertAsSaved(pairedEffect(differences, significance), expected);
    for (const { hits, count, significance, expected } of saved.shares)
      assertAsSaved(exactShare(hits, count, significance), expected);
  });

  it('make no t-test of values that differ only by rounding', () => {
    assert.equal(pairedEffect([0.3 - 0.2, 0.2 - 0.1, 0.1], 0.05).tTest, undefined);
  });

  it('bound an invariant difference on both sides, and give a directional one its sign', () => {
    const statuses = (expect: string) =>
      [-0.5, 0, 0.5].map((centre) => statusOf({ expect, threshold: 0.1 }, around(centre)));
    assert.deepEqual(statuses('invariant'), ['failed', 'passed', 'failed']);
    assert.deepEqual(statuses('higher'), ['failed', 'failed', 'passed']);
    assert.deepEqual(statuses('lower'), ['passed', 'failed', 'failed']);
    assert.equal(statusOf({ expect: 'higher' }, around(0, 0)), 'failed');
  });

  it('leave a small or noisy set inconclusive', () => {
    const rule = { expect: 'invariant', threshold: 0.1 };
    for (const count of [0, 1, 9]) assert.equal(statusOf(rule, around(0, 0).slice(0, count)), 'inconclusive');
    assert.equal(statusOf(rule, around(0, 1)), 'inconclusive');
  });

  it('pass a difference at the threshold about as rarely as the significance level says', () => {
    const random = seededRandom(1);
    const passes = range(1000).filter(
      () => statusOf({ expect: 'higher', threshold: 0.5 }, range(15).map(random)) === 'passed',
    ).length;
    assert.ok(passes > 25 && passes < 75, `${passes}`);
  });

  it('put every value in a bin that holds it', () => {
    const values = fc.array(
      fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 1000),
      { minLength: 1 },
    );
    const property = fc.property(values, (all) => {
      const bins = binsFor(all);
      assert.ok(bins.count <= 21);
      for (const value of all) {
        assert.ok(edgeOf(bins, binOf(bins, value)) <= value && value <= edgeOf(bins, binOf(bins, value) + 1));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
