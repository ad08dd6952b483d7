import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { agnes } from 'ml-hclust';
import { carialJson } from '../test/support/cli';
import { folderWith, parseJsonLines } from '../test/support/files';
import { generateCorpus } from './generate';
import { sideBySide, timeMs, type Benchmark } from './measure';

const PEERS = path.join(os.homedir(), '.cache', 'carial-dev', 'tree-peers');
const TARGETS = { 5000: 1.5, 20_000: 2 };

function peerHeights(corpus: string, linkage: string, peer: string): number[] {
  // Settings that hold OpenBLAS to an older processor would slow the peers unfairly.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  const args = [path.join(import.meta.dirname, 'tree-peers.py'), path.join(corpus, 'executions.jsonl'), linkage, peer];
  return JSON.parse(execFileSync(path.join(PEERS, 'bin', 'python'), args, { env, encoding: 'utf8' }));
}

const ownHeights = (corpus: string, linkage: string): number[] =>
  carialJson(['tree', corpus, '--linkage', linkage, '--json']).merges.map((merge) => merge[2]);

/** Only the clustering is timed, which flatters it. */
function hclustMs(corpus: string): Promise<number> {
  const sets = parseJsonLines(fs.readFileSync(path.join(corpus, 'executions.jsonl'), 'utf8')).map(
    ({ profile }) => new Set(Object.keys(profile)),
  );
  const distances = sets.map((a) =>
    sets.map((b) => {
      let shared = 0;
      for (const key of a) if (b.has(key)) shared++;
      return 1 - shared / (a.size + b.size - shared);
    }),
  );
  return timeMs(() => agnes(distances, { method: 'single', isDistanceMatrix: true }));
}

const benchmark: Benchmark = async (report, { large }) => {
  if (!fs.existsSync(PEERS))
    execFileSync('micromamba', ['create', '-qy', '-p', PEERS, '-c', 'conda-forge', 'scipy', 'fastcluster']);
  for (const size of large ? [5000, 20_000] : [5000]) {
    const corpus = generateCorpus(folderWith(), { size });
    for (const linkage of ['single', 'average']) {
      const heights: Record<string, number[]> = {};
      const [own, ...peers] = await sideBySide(
        [
          () => (heights.own = ownHeights(corpus, linkage)),
          ...['scipy', 'fastcluster'].map((peer) => () => (heights[peer] = peerHeights(corpus, linkage, peer))),
        ],
        size > 5000 ? 1 : 7,
      );
      if (linkage === 'single')
        heights.scipy.forEach((height, i) => assert.ok(Math.abs(height - heights.own[i]) < 1e-6));
      report({ name: `${size}, ${linkage}: whole process`, value: own, unit: 'ms' });
      report({
        name: `${size}, ${linkage}: against the faster of SciPy and fastcluster`,
        value: Math.min(...peers) / own,
        unit: 'x as fast',
        atLeast: TARGETS[size],
      });
    }
  }
  if (!large) return;
  const corpus = generateCorpus(folderWith(), { size: 2500 });
  const [own] = await sideBySide([() => ownHeights(corpus, 'single')]);
  report({
    name: '2500, single: against ml-hclust',
    value: (await hclustMs(corpus)) / own,
    unit: 'x as fast',
    atLeast: 100,
  });
};

export default benchmark;
