import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI } from '../test/support/cli';
import { folderWith, SHARED } from '../test/support/files';
import type { Benchmark } from './measure';

const CORPORA = ['marked', 'clean-css', 'js-beautify', 'prettier'];
const FORCED = { exactTreeUpTo: 50 };

/** The scorer copies only a corpus's executions, so this gives the copy its settings and then runs the command. */
const WITH_SETTINGS = `
  require('fs').writeFileSync(process.argv[3] + '/carial.json', ${JSON.stringify(JSON.stringify(FORCED))});
  require(${JSON.stringify(CLI)});`;

// Only costhsal chooses by the tree.
const benchmark: Benchmark = async (report, { large }) => {
  const { score, summarise } = await import(pathToFileURL(path.join(SHARED, 'tools', 'score.mjs')).href);
  const forced = path.join(folderWith({ 'forced.cjs': WITH_SETTINGS }), 'forced.cjs');
  for (const [tree, command] of Object.entries({ exact: CLI, approximate: forced })) {
    process.env.CARIAL = command;
    const results = [];
    for (const name of CORPORA) {
      results.push(await score(path.join(SHARED, 'corpora', name), { strategy: 'costhsal', seeds: large ? 20 : 5 }));
    }
    const { left, error, covered } = summarise(results);
    report({ name: `costhsal, ${tree} tree: risk left`, value: left, unit: '', atMost: 0.4 });
    report({ name: `costhsal, ${tree} tree: error of the estimate`, value: error, unit: '' });
    report({ name: `costhsal, ${tree} tree: the interval holds`, value: 100 * covered, unit: '%' });
  }
};

export default benchmark;
