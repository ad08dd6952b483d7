import { seedsWithAlarm } from '../test/support/network-example';
import type { Benchmark } from './measure';

const benchmark: Benchmark = async (report) => {
  report({
    name: 'the correct network: false alarms',
    value: await seedsWithAlarm(100),
    unit: 'of 100 seeds',
    atMost: 5,
  });
  for (const fault of ['first-batch', 'not-centred', 'no-square-root']) {
    report({ name: `the network with ${fault}: caught`, value: await seedsWithAlarm(20, fault), unit: 'of 20 seeds' });
  }
};

export default benchmark;
