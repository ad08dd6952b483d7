import path from 'node:path';
import { suspectsOf } from '../src/core/debug/suspects';
import { regionsOf } from '../src/node/engine/api/corpus';
import { reportOf } from '../src/node/engine/api/report';
import { Engine } from '../src/node/engine/engine';
import { startReview } from '../src/node/engine/start-review';
import { REPORT_FORMATS } from '../src/node/report';
import { play } from '../test/support/engine';
import { folderWith, SHARED, truthOf } from '../test/support/files';
import { timeMs, type Benchmark } from './measure';

const benchmark: Benchmark = async (report) => {
  for (const name of ['marked', 'clean-css', 'js-beautify', 'prettier']) {
    const folder = path.join(SHARED, 'corpora', name);
    const truth = truthOf(folder);
    const engine = await Engine.open({ folder, reviews: folderWith(), reviewer: 'benchmark' });
    play(await startReview(engine, { run: 'benchmark', budget: '10%' }), (id) => truth.get(id));

    const suspects = await timeMs(() => regionsOf(engine).map((region) => suspectsOf(engine.reviewed, region)));
    report({ name: `${name}: suspects of every region`, value: suspects, unit: 'ms', atMost: 1000 });
    const times = [];
    for (const format of Object.values(REPORT_FORMATS))
      times.push(await timeMs(async () => format(await reportOf(engine, {}))));
    report({ name: `${name}: the slowest of the five reports`, value: Math.max(...times), unit: 'ms', atMost: 1000 });
  }
};

export default benchmark;
