import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { train } from '../../../examples/network/network.mjs';
import { indicatorGraph } from '../../../src/core/checks/indicators';
import { NETWORK, seedsWithAlarm } from '../../support/network-example';

describe('the example network', () => {
  it('raises a false alarm with at most 5 of 100 seeds', async () => {
    const alarms = await seedsWithAlarm(100);
    assert.ok(alarms <= 5, `${alarms} false alarms`);
  });

  it('has a loss curve that looks normal with the square root missing', () => {
    const csv = fs.readFileSync(path.join(NETWORK, 'data', 'rings.csv'), 'utf8');
    const [correct, faulty] = [undefined, 'no-square-root'].map((fault) => indicatorGraph(train(csv, 1, fault)).loss);
    faulty.forEach((loss, epoch) => assert.ok(Math.abs(loss / correct[epoch] - 1) < 0.03, `epoch ${epoch + 1}`));
  });
});
