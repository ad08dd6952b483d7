// Each preset against its real toolchain. Run scripts/install-toolchains.sh first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { captureIn, inputsOf, outputsOf, recordsIn, tryCapture } from '../support/capture';
import { assertRefused, carialJson, CLI } from '../support/cli';
import { copyOf, folderWith, ROOT } from '../support/files';
import { buildIn, env, PREFIX, RUSTC } from './tools';

/** Each program prints "loud" from a function `shout` for the input `!`, crashes on `x`, and else prints "calm". */
const PROGRAMS = path.join(ROOT, 'test/fixtures/toolchains');
const JAVAC = 'javac -d classes src/demo/App.java && jar -c -f app.jar -e demo.App -C classes .';
const RUST = `${RUSTC} -C instrument-coverage main.rs -o app`;
const CLANG = '-fprofile-instr-generate -fcoverage-mapping';

// prettier-ignore
const CASES = [
  { name: 'Python', preset: 'python', run: '-- python3 -u -X utf8 app.py', line: 'app.py:4' },
  { name: 'a Python module', preset: 'python', run: '-- python3 -m app', line: 'app.py:4' },
  { name: 'a Python script', preset: 'python', build: 'chmod +x app.py', run: '-- ./app.py', line: 'app.py:4' },
  { name: 'Java', preset: 'java', build: JAVAC, run: '-- java -cp classes demo.App', line: 'demo/App.java:4', named: true },
  { name: 'a jar behind a script', preset: 'java', build: JAVAC, run: '--preset java --map demo=src/demo -- sh start.sh', line: 'src/demo/App.java:4', named: true },
  { name: 'Go', preset: 'go', build: 'go build -cover -buildvcs=false -o app ./go', run: '-- ./app', line: 'go/main.go:4' },
  { name: 'C by GCC', preset: 'gcov', build: 'gcc --coverage -c lib/shout.c -o lib/shout.o && gcc --coverage main.c lib/shout.o -o app', run: '-- ./app', line: 'lib/shout.c:2', named: true },
  { name: 'C++ by GCC', preset: 'gcov', build: 'g++ --coverage app.cpp -o app', run: '-- ./app', line: 'app.cpp:4', named: true },
  { name: 'C by Clang', preset: 'llvm', build: `clang ${CLANG} main.c lib/shout.c -o app`, run: '-- ./app', line: 'lib/shout.c:2', named: true },
  { name: 'Rust', preset: 'llvm', build: RUST, run: `--preset-option llvm=${PREFIX}/rust/bin -- ./app`, line: 'main.rs:2', named: true },
];

function built(build = 'true') {
  const cwd = copyOf(PROGRAMS, path.join(folderWith(), 'a project'));
  copyOf(folderWith(inputsOf('!', 'a', 'x', '!')), cwd);
  return buildIn(cwd, build);
}

describe('presets, on real toolchains', () => {
  for (const { name, preset, build, run, line, named } of CASES) {
    it(`collect the coverage of each run of ${name}`, () => {
      const { records, stdout, stderr } = captureIn(built(build), `in --out corpus --json ${run}`, env);
      const [loud, calm, , loudAgain] = records.map(({ profile }) => profile);
      const summary = JSON.parse(stdout);
      assert.deepEqual([summary.preset, summary.notes], [preset, []], stderr);
      assert.deepEqual(outputsOf(records), ['loud\n', 'calm\n', '', 'loud\n']);
      assert.deepEqual(
        summary.crashGroups.map(({ smallest }) => smallest),
        ['2.txt'],
      );
      assert.deepEqual([loud[line], calm[line]], [1, undefined]);
      assert.deepEqual(loudAgain, loud);
      assert.deepEqual(
        Object.keys(loud).filter((key) => key.startsWith('/')),
        [],
      );
      const callsShout = (profile: object) => Object.keys(profile).some((key) => /:\d+:.*shout/.test(key));
      if (named) assert.deepEqual([loud, calm].map(callsShout), [true, false]);
    });
  }

  it('say how to build a program that yields no coverage', () => {
    const cwd = built('gcc main.c lib/shout.c -o app');
    const advice = { gcov: /--coverage/, llvm: /-fcoverage-mapping/, go: /go build -cover/ };
    for (const [preset, message] of Object.entries(advice)) {
      assertRefused(tryCapture(cwd, `in --out corpus --preset ${preset} -- ./app`, env), message);
    }
    assert.match(captureIn(cwd, 'in --out corpus -- ./app', env).stdout, /Preset: none/);
  });

  it('say when the tools do not match the compiler', () => {
    assertRefused(tryCapture(built(RUST), 'in --out corpus -- ./app', env), /match the compiler's LLVM/);
  });

  it('say which tool is missing', () => {
    const cwd = built();
    assertRefused(tryCapture(cwd, 'in --out corpus -- python3 -S app.py', env), /coverage.py is needed/);
    assertRefused(tryCapture(cwd, 'in --out corpus -- java App', { ...env, JACOCO_HOME: cwd }), /JaCoCo is needed/);
  });
});

describe('shards under GNU Parallel', () => {
  it('form the corpus that one capture makes, in folders of their own or in one', () => {
    const texts = [...'abcdefghijklmnopqrstuvwxyz'];
    const cwd = folderWith({ ...inputsOf(...texts), 'app.cjs': 'process.stdin.pipe(process.stdout);' });
    const whole = captureIn(cwd, 'in --out corpus -- node app.cjs').byId;
    for (const out of ['part-{}', 'together']) {
      const capture = [
        process.execPath,
        CLI,
        'capture',
        'in',
        '--out',
        out,
        '--shard',
        '{}/4',
        '--',
        'node',
        'app.cjs',
      ];
      execFileSync('parallel', ['--will-cite', '--jobs', '4', ...capture, ':::', ...'1234'], { cwd, env });
    }
    for (const part of '1234') fs.cpSync(`${cwd}/part-${part}`, `${cwd}/copied`, { recursive: true });
    for (const corpus of ['copied', 'together']) {
      const records = recordsIn(path.join(cwd, corpus));
      assert.deepEqual(Object.fromEntries(records.map((record) => [record.id, record])), whole);
      assert.equal(carialJson(['report', corpus, '--format', 'json'], { cwd }).executions, texts.length);
    }
  });
});
