import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { principalComponents } from '../../../src/core/analysis/embedding/lsa';
import { groupBy, range, sum } from '../../../src/core/base/collections';
import { seededRandom, shuffled } from '../../../src/core/base/random';
import { mean } from '../../../src/core/base/statistics';
import {
  clusterOfEach,
  dmosSubset,
  nsga2,
  paretoFronts,
  shareDifference,
} from '../../../src/core/strategies/subsets/dmos';
import { clusteringOf, hdbscan, NOISE } from '../../../src/core/strategies/subsets/hdbscan';
import { paceSubset } from '../../../src/core/strategies/subsets/pace';
import { classifierAt, TICKETS } from '../../support/classifier';

const vectorsOf = (points: number[][]) => ({
  count: points.length,
  dimensions: points[0].length,
  values: Float32Array.from(points.flat()),
});

/** Clusters numbered in order of first appearance. */
function renumbered(labels: number[]) {
  const order = [...new Set(labels)].filter((label) => label !== NOISE);
  return labels.map((label) => order.indexOf(label));
}

describe('HDBSCAN', () => {
  const { cases } = JSON.parse(fs.readFileSync(new URL('../../fixtures/hdbscan/cases.json', import.meta.url), 'utf8'));
  for (const { name, points, labels, tied, ...options } of cases) {
    it(`agrees with scikit-learn: ${name}`, () => {
      // scikit-learn's own answer for a tied point depends on the order of the rows.
      const settled = (all: number[]) => renumbered(all.filter((_, point) => !tied.includes(point)));
      assert.deepEqual(settled([...hdbscan(vectorsOf(points), options)]), settled(labels));
    });
  }

  it('makes no cluster smaller than asked, whatever the points', () => {
    const point = fc.tuple(fc.nat(6), fc.nat(6));
    fc.assert(
      fc.property(fc.array(point, { minLength: 1, maxLength: 80, size: 'max' }), (points) => {
        const labels = [...hdbscan(vectorsOf(points), { minClusterSize: 5, minSamples: 3 })];
        assert.equal(labels.length, points.length);
        for (const [label, members] of groupBy(labels, (label) => label))
          assert.ok(label === NOISE || members.length >= 5);
      }),
      { seed: 1 },
    );
  });
});

describe('principal components', () => {
  it('follow the directions of greatest variance, and are 0 beyond the rank', () => {
    const points = [-2, 2].flatMap((long) =>
      [-1, 1].map((short) => [5 + long * 0.6 - short * 0.8, long * 0.8 + short * 0.6, 7]),
    );
    const sizes = [...principalComponents(vectorsOf(points), 3).values].map((value) => Math.abs(value).toFixed(3));
    assert.deepEqual(
      sizes,
      points.flatMap(() => ['2.000', '1.000', '0.000']),
    );
  });
});

describe('NSGA-II', () => {
  it('sorts into fronts', () => {
    assert.deepEqual(
      paretoFronts([
        [1, 4],
        [2, 2],
        [3, 3],
        [2, 2],
        [4, 4],
        [4, 1],
      ]),
      [[0, 1, 3, 5], [2], [4]],
    );
  });

  it("spreads over the true front of Schaffer's problem, which is 0 to 2", () => {
    const random = seededRandom(1);
    const at = (x: number) => ({ x, objectives: [x ** 2, (x - 2) ** 2] });
    const problem = { create: () => at(200 * random() - 100), breed: (a, b) => at((a.x + b.x) / 2 + random() - 0.5) };
    const xs = nsga2(problem, { population: 50, generations: 50 }, random)
      .map(({ x }) => x)
      .sort((a, b) => a - b);
    assert.equal(xs.length, 50);
    assert.ok(Math.abs(xs[0]) < 0.05 && Math.abs(xs.at(-1) - 2) < 0.05);
    assert.ok(xs.every((x, i) => i === 0 || x - xs[i - 1] < 0.2));
  });
});

describe('DMOS and PACE', () => {
  let corpus;
  before(async () => ({ corpus } = await classifierAt(TICKETS)));

  it('measure a cluster by its shares of labels, and as 1 if it was left out', () => {
    assert.equal(shareDifference(Uint32Array.of(6, 2), Uint32Array.of(1, 1)), 0.5);
    assert.equal(shareDifference(Uint32Array.of(6, 2), Uint32Array.of(0, 0)), 1);
  });

  it('DMOS mirrors the labels of the clusters better than any of 30 random subsets', () => {
    const clusters = [...groupBy(range(500), (i) => clusterOfEach(corpus)[i]).values()];
    const count = (members: number[]) =>
      Uint32Array.from(
        ['account', 'billing', 'delivery', 'repairs', 'returns'],
        (label) => members.filter((i) => corpus.executions[i].prediction.label === label).length,
      );
    const difference = (subset: number[]) =>
      mean(
        clusters.map((members) => shareDifference(count(members), count(members.filter((i) => subset.includes(i))))),
      );
    const chosen = difference(dmosSubset(corpus, range(500), 60, seededRandom(1)));
    const random = range(30).map((seed) => difference(shuffled(seededRandom(seed), range(500)).slice(0, 60)));
    assert.ok(chosen < Math.min(...random), `${chosen} against ${Math.min(...random)}`);
  });

  it('PACE takes up to a fifth from the noise, and the rest from the clusters by their size', () => {
    const { clusters, noise } = clusteringOf(corpus);
    const subset = new Set(paceSubset(corpus, range(500), 50, seededRandom(1)));
    const taken = (members: number[]) => members.filter((i) => subset.has(i)).length;
    assert.deepEqual([subset.size, taken(noise)], [50, Math.min(10, noise.length)]);
    const clustered = sum(clusters.map(({ length }) => length));
    for (const members of clusters)
      assert.ok(Math.abs(taken(members) - ((50 - taken(noise)) * members.length) / clustered) <= 1);
  });
});
