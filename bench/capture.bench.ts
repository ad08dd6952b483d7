import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { range } from '../src/core/base/collections';
import { CLI } from '../test/support/cli';
import { copyOf, folderWith, ROOT, SAMPLE } from '../test/support/files';
import { sideBySide, type Benchmark } from './measure';

const JOBS = String(availableParallelism());
const COMMAND = ['--', 'node', 'program/convert.cjs', '{input}'];
const FUNCTION = ['--function', 'program/convert.cjs#convert'];
const C8 = path.join(ROOT, 'node_modules/c8/bin/c8.js');

/** The sample's program, and its feeds repeated up to `count`. */
function projectWith(count: number) {
  const feeds = fs.readdirSync(`${SAMPLE}/inputs`).map((name) => fs.readFileSync(`${SAMPLE}/inputs/${name}`));
  const cwd = folderWith({
    ...Object.fromEntries(range(count).map((i) => [`in/${i}.xml`, feeds[i % feeds.length]])),
    'peak.cjs': "process.on('exit', () => console.log(process.resourceUsage().maxRSS));",
  });
  copyOf(`${SAMPLE}/program`, `${cwd}/program`);
  return cwd;
}

/** Gives the peak memory of the `carial` process, in MB. */
function capture(cwd: string, program: string[]) {
  const args = ['-r', './peak.cjs', CLI, 'capture', 'in', '--out', path.join(folderWith(), 'corpus'), ...program];
  const printed = execFileSync(process.execPath, args, { cwd, stdio: 'pipe', encoding: 'utf8' });
  return Number(printed.trim().split('\n').at(-1)) / 1024;
}

function xargs(cwd: string, command: string, env: object) {
  // 123 says that the program crashed on some inputs, as it does.
  const script = `ls in | xargs -P ${JOBS} -I % ${command} program/convert.cjs in/% || [ $? = 123 ]`;
  execFileSync('sh', ['-c', script], { cwd, env: { ...process.env, ...env }, stdio: 'ignore' });
}

const bench: Benchmark = async (report, { large }) => {
  const few = projectWith(100);
  const c8 = () => {
    const out = folderWith();
    xargs(few, `node ${C8} --reporter json --reports-dir ${out}/% --temp-directory ${out}/%/raw node`, {});
  };
  const [ours, withC8] = await sideBySide([() => capture(few, COMMAND), c8], large ? 3 : 1);
  report({ name: 'c8 per input / capture, 100 inputs', value: withC8 / ours, unit: 'times', atLeast: 2 });

  const count = large ? 1000 : 500;
  const many = projectWith(count);
  const [processes, raw, calls] = await sideBySide(
    [
      () => capture(many, COMMAND),
      () => xargs(many, 'node', { NODE_V8_COVERAGE: folderWith() }),
      () => capture(many, FUNCTION),
    ],
    large ? 3 : 1,
  );
  report({ name: 'capture, a process per input', value: (1000 * count) / processes, unit: 'executions/s' });
  report({ name: 'capture, a function', value: (1000 * count) / calls, unit: 'executions/s' });
  report({
    name: `capture / xargs -P with raw coverage, ${count} inputs`,
    value: processes / raw,
    unit: 'times',
    atMost: 1.25,
  });
  report({
    name: `a process per input / a function, ${count} inputs`,
    value: processes / calls,
    unit: 'times',
    atLeast: 10,
  });

  const sizes = [projectWith(1000), projectWith(10_000)];
  const programs = { 'a function': FUNCTION, '`cat`': ['--', 'cat', '{input}'], ...(large && { '`node`': COMMAND }) };
  for (const [name, program] of Object.entries(programs)) {
    const [small, big] = sizes.map((cwd) => capture(cwd, program));
    report({ name: `peak memory, ${name}, 1,000 inputs`, value: small, unit: 'MB' });
    report({ name: `peak memory, ${name}, 10,000 inputs / 1,000`, value: big / small, unit: 'times', atMost: 1.25 });
  }
};

export default bench;
