import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError, parseJson } from '../../../core/errors';
import type { Coverage, CoverageLoader, V8Coverage } from '../../coverage';
import { callScript } from '../../run/program';
import { loaderFor, names, startsInterpreter, type Preset } from './preset';

const LAUNCHERS = /^(npx|npm|pnpm|yarn|tsx|ts-node)$/;

/** The coverage of the user's scripts, without that of the script which calls a function for us. */
export function programCoverage(loader: CoverageLoader, coverage: V8Coverage): Coverage {
  const ours = pathToFileURL(callScript()).href;
  return loader.fromV8({ ...coverage, result: coverage.result.filter(({ url }) => url !== ours) });
}

export const node: Preset = {
  description: "JavaScript and TypeScript on Node.js, by V8's own coverage, through source maps",
  suits: (command, cwd) => names(command[0], LAUNCHERS) || startsInterpreter(command, cwd, /^node(js)?$/),

  prepare(context) {
    const loader = loaderFor(context);
    return {
      instrument: (scratch) => ({ env: { NODE_V8_COVERAGE: path.join(scratch, 'v8') } }),
      async collect(scratch) {
        const folder = path.join(scratch, 'v8');
        if (!existsSync(folder)) throw new InputError('no Node.js process wrote any coverage');
        // Each child process writes a file of its own.
        return readdirSync(folder).map((name) =>
          programCoverage(loader, parseJson(readFileSync(path.join(folder, name), 'utf8')) as V8Coverage),
        );
      },
    };
  },
};
