import fc from 'fast-check';
import { agnes } from 'ml-hclust';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { DISTANCES } from '../../../src/core/analysis/kernel/kernel';
import { buildTree } from '../../../src/core/analysis/tree/build-tree';
import { LINKAGES } from '../../../src/core/analysis/tree/linkages';
import { Pool } from '../../../src/core/analysis/tree/pool';
import { range, sum } from '../../../src/core/base/collections';
import { drawBelow, seededRandom } from '../../../src/core/base/random';
import { mean } from '../../../src/core/base/statistics';
import { sparseSets } from './sets';

const shared = (a, b) => a.filter((item) => b.includes(item)).length;
const differing = (a, b) => a.length + b.length - 2 * shared(a, b);
const PLAIN = {
  jaccard: (a, b) => (differing(a, b) ? 1 - shared(a, b) / new Set([...a, ...b]).size : 0),
  dice: (a, b) => (differing(a, b) ? 1 - (2 * shared(a, b)) / (a.length + b.length) : 0),
  cosine: (a, b) => (differing(a, b) ? 1 - (shared(a, b) && shared(a, b) / Math.sqrt(a.length * b.length)) : 0),
  manhattan: differing,
  euclidean: (a, b) => Math.sqrt(differing(a, b)),
};

const close = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
const smallSets = fc.array(fc.uniqueArray(fc.nat(7)), { maxLength: 24, size: 'max' });

/** Items of every frequency, in runs that go together, as lines of a function do. */
function profileLike(seed, count, runs) {
  const random = seededRandom(seed);
  const kinds = range(runs).map(() => ({ chance: random() ** 2 * 1.1, length: 1 + drawBelow(random, 9) }));
  return range(count).map(() =>
    kinds.flatMap(({ chance, length }, run) => (random() < chance ? range(length).map((i) => run * 9 + i) : [])),
  );
}

/** The leaves under each node, checking SciPy's layout on the way. */
function membersOf(tree) {
  const members = range(tree.leaves).map((leaf) => [leaf]);
  const used = new Set();
  assert.equal(tree.left.length, Math.max(0, tree.leaves - 1));
  tree.left.forEach((left, merge) => {
    const right = tree.right[merge];
    assert.ok(left < right && right < members.length && !used.has(left) && !used.has(right));
    assert.ok(tree.heights[merge] >= (tree.heights[merge - 1] ?? 0));
    used.add(left).add(right);
    members.push([...members[left], ...members[right]]);
    assert.equal(tree.sizes[merge], members.at(-1).length);
  });
  return members;
}

describe('set distances', () => {
  for (const [name, plain] of Object.entries(PLAIN)) {
    it(`${name} matches its definition`, () => {
      const sets = [...profileLike(1, 50, 400), [], []];
      const pool = new Pool(sparseSets(sets), DISTANCES[name]);
      const left = new Set(range(sets.length));
      for (const set of [0, 51, 17, 50, 49, 1]) {
        const row = pool.distancesFrom(set);
        pool.remove(set);
        left.delete(set);
        assert.deepEqual(new Set(pool.sets.subarray(0, pool.count)), left);
        for (const place of range(pool.count)) close(row[place], plain(sets[set], sets[pool.sets[place]]));
      }
    });
  }

  it('runs the kernel that assembly/ compiles to', () => {
    execFileSync(process.execPath, ['scripts/build-kernel.js', '--check']);
  });
});

describe('the cluster tree', () => {
  for (const linkage of Object.keys(LINKAGES)) {
    it(`has the heights of ml-hclust under ${linkage} linkage`, () => {
      const distinct = profileLike(2, 70, 120);
      const sets = [...distinct, ...distinct.slice(0, 9), distinct[0]];
      const matrix = sets.map((a) => sets.map((b) => PLAIN.jaccard(a, b)));
      const expected = [];
      agnes(matrix, { isDistanceMatrix: true, method: linkage === 'ward' ? 'ward2' : linkage }).traverse(
        (cluster) => cluster.isLeaf || expected.push(cluster.height),
      );
      const { heights } = buildTree(sparseSets(sets), { linkage });
      assert.equal(heights.length, expected.length);
      expected.sort((a, b) => a - b).forEach((height, merge) => close(heights[merge], height));
    });

    // With ties there are many right trees, so this checks the definition and no one answer.
    it(`always merges a closest pair under ${linkage} linkage`, () => {
      const property = fc.property(smallSets, (sets) => {
        const pairs = (as, bs) => as.flatMap((a) => bs.map((b) => PLAIN.jaccard(sets[a], sets[b])));
        const spread = (as) => sum(pairs(as, as).map((d) => d * d)) / as.length;
        const between = {
          single: (as, bs) => Math.min(...pairs(as, bs)),
          complete: (as, bs) => Math.max(...pairs(as, bs)),
          average: (as, bs) => mean(pairs(as, bs)),
          ward: (as, bs) => Math.sqrt(Math.max(0, spread([...as, ...bs]) - spread(as) - spread(bs))),
        }[linkage];
        const tree = buildTree(sparseSets(sets), { linkage });
        const members = membersOf(tree);
        let tops = range(sets.length);
        tree.heights.forEach((height, merge) => {
          const merged = [tree.left[merge], tree.right[merge]];
          close(height, between(members[merged[0]], members[merged[1]]));
          const gaps = tops.flatMap((a) => tops.filter((b) => a < b).map((b) => between(members[a], members[b])));
          close(height, Math.min(...gaps));
          tops = [...tops.filter((node) => !merged.includes(node)), sets.length + merge];
        });
      });
      fc.assert(property, { seed: 1, numRuns: 100 });
    });

    it(`counts a weight as that many copies under ${linkage} linkage`, () => {
      const sets = profileLike(3, 30, 120);
      const weights = sets.map((_, i) => 1 + (i % 4));
      const copied = buildTree(sparseSets(sets.flatMap((set, i) => Array(weights[i]).fill(set))), { linkage });
      const { heights } = buildTree(sparseSets(sets), { linkage, weights });
      copied.heights.slice(-heights.length).forEach((height, merge) => close(heights[merge], height));
    });
  }

  it('has no merges for no set or one', () => {
    for (const linkage of Object.keys(LINKAGES)) {
      assert.equal(buildTree(sparseSets([]), { linkage }).heights.length, 0);
      assert.equal(buildTree(sparseSets([[1]]), { linkage }).heights.length, 0);
    }
  });

  it('joins 100,000 equal sets at height 0, in a balanced tree', () => {
    const tree = buildTree(sparseSets(range(100_000).map((i) => (i % 2 ? [1, 2] : [2, 1]))), { linkage: 'ward' });
    assert.equal(tree.heights.at(-1), 0);
    assert.equal(tree.sizes.filter((size) => size === 2).length, 50_000);
  });

  it('builds a tree as deep as the corpus is long', () => {
    const nested = range(1500).map((i) => range(i + 1));
    const tree = buildTree(sparseSets(nested));
    assert.deepEqual(
      [...tree.sizes],
      range(1499).map((merge) => merge + 2),
    );
  });

  it('names the choices for an unknown linkage or distance', () => {
    assert.throws(() => buildTree(sparseSets([]), { linkage: 'median' }), /unknown linkage "median".*ward/);
    assert.throws(() => buildTree(sparseSets([]), { distance: 'x' }), /unknown distance "x".*jaccard/);
  });
});

describe('the approximate tree', () => {
  it('is a whole tree, never lower than the exact one under single linkage', () => {
    const property = fc.property(smallSets, fc.integer({ min: 2, max: 9 }), (sets, exactUpTo) => {
      membersOf(buildTree(sparseSets(sets), { exactUpTo, linkage: 'average' }));
      const tree = buildTree(sparseSets(sets), { exactUpTo });
      membersOf(tree);
      buildTree(sparseSets(sets)).heights.forEach((height, merge) => assert.ok(tree.heights[merge] >= height));
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });

  it('keeps families together, and a stranger apart from them', () => {
    const families = range(2000).map((i) => [...range(10).map((item) => (i % 4) * 10 + item), 100 + i]);
    const tree = buildTree(sparseSets([...families, [0, 9000, 9001]]), { exactUpTo: 100 });
    const members = membersOf(tree);
    const last = tree.heights.findLastIndex((height) => height < 0.5);
    assert.equal(tree.heights.length - 1 - last, 4);
    for (const under of members.slice(0, tree.leaves + last + 1)) assert.ok(under.every((i) => i % 4 === under[0] % 4));
  });

  it('finishes when every set is equally far from every other', () => {
    const tree = buildTree(sparseSets(range(5000).map((i) => [i])), { exactUpTo: 200 });
    assert.equal(tree.sizes.at(-1), 5000);
  });
});
