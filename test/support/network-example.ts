import path from 'node:path';
import { train } from '../../examples/network/network.mjs';
import { range } from '../../src/core/base/collections';
import type { Runner } from '../../src/node/checks/check';
import { evidenceCache } from '../../src/node/checks/evidence';
import { runCheck } from '../../src/node/checks/run-checks';
import { engineAt } from './engine';
import { ROOT } from './files';

export const NETWORK = path.join(ROOT, 'examples', 'network');

/**
 * With how many seeds, from 1, some check of the example network does not pass. The network trains in this process,
 * since starting Node for each of 2,400 runs would take minutes.
 */
export async function seedsWithAlarm(seeds: number, fault?: string) {
  const { folder, settings, corpus } = await engineAt(NETWORK);
  const runner: Runner = {
    run: async ({ bytes, seed }) => ({
      output: Buffer.from(train(Buffer.from(bytes).toString(), seed, fault)),
      stderr: '',
      exitCode: 0,
    }),
    counts: { made: 0, reused: 0 },
  };
  let alarms = 0;
  for (const seed of range(seeds)) {
    const context = { folder, settings, corpus, runner, evidence: evidenceCache(), seed: seed + 1 };
    const results = await Promise.all(settings.checks.map((check) => runCheck(check, context)));
    if (results.some(({ status }) => status !== 'passed')) alarms++;
  }
  return alarms;
}
