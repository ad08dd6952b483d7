import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../src/core/base/collections';
import { CLI } from '../test/support/cli';
import { folderWith } from '../test/support/files';
import { timeMs, type Benchmark } from './measure';

const BYTES = 100e6;
const LINES = range(400).map((i) => i + 1);
const PEAK_HOOK = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";

/** Every line is distinct and covered, which is the most that a reader can have to keep. */
const FORMATS = {
  LCOV: {
    start: '',
    file: (n: number) =>
      `TN:\nSF:/src/file${n}.c\nFN:1,f\nFNDA:1,f\n${LINES.map((line) => `DA:${line},${line}\n`).join('')}end_of_record\n`,
    end: '',
  },
  Cobertura: {
    start: '<?xml version="1.0"?>\n<coverage><packages><package name="p"><classes>\n',
    file: (n: number) =>
      `<class name="C${n}" filename="file${n}.c"><lines>\n${LINES.map((line) => `<line number="${line}" hits="${line}"/>\n`).join('')}</lines></class>\n`,
    end: '</classes></package></packages></coverage>\n',
  },
};

const benchmark: Benchmark = async (report) => {
  const folder = folderWith({ 'peak.cjs': PEAK_HOOK });
  const file = path.join(folder, 'report');
  for (const [name, format] of Object.entries(FORMATS)) {
    fs.writeFileSync(file, format.start);
    let files = 0;
    while (fs.statSync(file).size < BYTES) fs.appendFileSync(file, format.file(files++));
    fs.appendFileSync(file, format.end);

    const args = ['--require', path.join(folder, 'peak.cjs'), CLI, 'inspect', file, '--json'];
    let run = { stdout: '', stderr: '' };
    const ms = await timeMs(() => (run = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 30 })));
    if (JSON.parse(run.stdout).coveredLines !== files * LINES.length) throw new Error(`${name} was misread`);
    report({
      name: `100 MB of ${name}: peak memory`,
      value: (Number(run.stderr) * 1024) / 1e6,
      unit: 'MB',
      atMost: 1000,
    });
    report({ name: `100 MB of ${name}: time`, value: ms / 1000, unit: 's' });
  }
};

export default benchmark;
