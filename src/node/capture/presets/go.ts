import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../../core/base/errors';
import type { PathMap } from '../../../core/coverage/paths';
import { executableOf, loaderFor, names, runTool, type Preset } from './preset';

/** Go names files by import path. Those of the module in `cwd` become paths on disk. */
function moduleMap(cwd: string): PathMap {
  const file = path.join(cwd, 'go.mod');
  const name = existsSync(file) && /^module\s+"?([^\s"]+)/m.exec(readFileSync(file, 'utf8'))?.[1];
  return name ? [[name, cwd]] : [];
}

export const go: Preset = {
  description: 'Go 1.20 or later, built with "go build -cover"',
  options: { go: 'the go command (default: go)' },
  suits: (command, cwd) =>
    (names(command[0], /^go$/) && command.includes('-cover')) ||
    executableOf(command, cwd).includes('GOCOVERDIR not set'),

  async prepare({ cwd, options, naming, signal }) {
    // Asked once, since `go tool` takes longer to find its tool than the tool takes to run.
    const covdata = (await runTool([options.go ?? 'go', 'tool', '-n', 'covdata'], cwd, signal)).trim();
    const loader = loaderFor({ naming: { ...naming, map: [...(naming.map ?? []), ...moduleMap(cwd)] } });
    return {
      instrument(scratch) {
        mkdirSync(path.join(scratch, 'go'));
        return { env: { GOCOVERDIR: path.join(scratch, 'go') } };
      },
      async collect(scratch, signal) {
        const [data, report] = [path.join(scratch, 'go'), path.join(scratch, 'report.out')];
        if (readdirSync(data).length === 0)
          throw new InputError('the program wrote none. Build it with "go build -cover"');
        await runTool([covdata, 'textfmt', `-i=${data}`, `-o=${report}`], cwd, signal);
        return [await loader.read(report)];
      },
    };
  },
};
