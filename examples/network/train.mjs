// Usage: node train.mjs DATA.csv. CARIAL_SEED seeds it, and FAULT plants one of the faults in network.mjs.
import { readFileSync } from 'node:fs';
import { train } from './network.mjs';

const { CARIAL_SEED = 1, FAULT } = process.env;

process.stdout.write(train(readFileSync(process.argv[2], 'utf8'), Number(CARIAL_SEED), FAULT));
