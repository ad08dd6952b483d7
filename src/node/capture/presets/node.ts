import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError, parseJson } from '../../../core/base/errors';
import type { Coverage, CoverageLoader, V8Coverage } from '../../coverage/loader';
import { callScript } from '../../run/program';
import { loaderFor, names, startsInterpreter, type Preset } from './preset';

const LAUNCHERS = /^(npx|npm|pnpm|yarn|tsx|ts-node)$/;

/** A process that runs one of these scripts only starts the program. */
const LAUNCHER_SCRIPT =
  /\/(npm\/bin\/np[mx]-cli\.js|pnpm\/(bin|dist)\/pnpm\.[cm]js|yarn\/lib\/cli\.js|\.yarn\/releases\/[^/]+|corepack\/dist\/.+|tsx\/dist\/cli\.mjs)$/;
/** These compile TypeScript inside the program's own process, with the help of the packages below. */
const LOADER = /\/node_modules\/(tsx|ts-node)\//;
const LOADER_PART = /\/node_modules\/(tsx|ts-node|esbuild|get-tsconfig|typescript|@cspotcode)\//;

const ran = ({ result }: V8Coverage, script: RegExp): boolean => result.some(({ url }) => script.test(url));

/** What one run's processes and threads covered, without whatever started, compiled or called the program for us. */
export function programCoverage(loader: CoverageLoader, parts: V8Coverage[]): Coverage[] {
  const ours = pathToFileURL(callScript()).href;
  const hasLoader = parts.some((part) => ran(part, LOADER));
  const isOwn = ({ url }: { url: string }): boolean => url !== ours && !(hasLoader && LOADER_PART.test(url));
  return parts
    .filter((part) => !ran(part, LAUNCHER_SCRIPT))
    .map((part) => loader.fromV8({ ...part, result: part.result.filter(isOwn) }));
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
        const texts = readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'utf8'));
        return programCoverage(
          loader,
          texts.map((text) => parseJson(text) as V8Coverage),
        );
      },
    };
  },
};
