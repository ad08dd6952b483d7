import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { train } from '../../../examples/network/network.mjs';
import { indicatorGraph } from '../../../src/core/checks/training/indicators';
import { range } from '../../../src/core/collections';
import { NETWORK, seedsWithAlarm } from '../../support/network-example';

describe('the example network', () => {
  it('raises a false alarm with at most 5 of 100 seeds', async () => {
    const alarms = await seedsWithAlarm(100);
    assert.ok(alarms <= 5, `${alarms} false alarms`);
  });

  it('has a loss curve that looks normal with the square root missing', () => {
    const csv = fs.readFileSync(path.join(NETWORK, 'data', 'rings.csv'), 'utf8');
    const lossOf = (seed, fault?) => indicatorGraph(train(csv, seed, fault)).loss;
    const correct = range(10).map((seed) => lossOf(seed + 2));
    lossOf(1, 'no-square-root').forEach((loss, epoch) => {
      const others = correct.map((curve) => curve[epoch]);
      assert.ok(loss > Math.min(...others) && loss < Math.max(...others), `epoch ${epoch + 1}`);
    });
  });
});
