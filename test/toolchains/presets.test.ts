// Each preset against its real toolchain. Run scripts/install-toolchains.sh first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { captureIn, inputsOf, outputsOf, recordsIn, tryCapture } from '../support/capture';
import { assertRefused, carialJson, CLI } from '../support/cli';
import { copyOf, folderWith, ROOT } from '../support/files';
import { buildIn, env, PREFIX, PYTHONS, RUSTC } from './tools';

/** Each program prints "loud" from a function `shout` for the input `!`, crashes on `x`, and else prints "calm". */
const PROGRAMS = path.join(ROOT, 'test/fixtures/toolchains');
const JAVAC = 'javac -d classes src/demo/App.java && jar -c -f app.jar -e demo.App -C classes .';
const RUST = `${RUSTC} -C instrument-coverage main.rs -o app`;
const CLANG = '-fprofile-instr-generate -fcoverage-mapping';

// prettier-ignore
const CASES = [
  { name: 'Python', preset: 'python', run: '-- python3 -u -X utf8 app.py', line: 'app.py:4' },
  { name: 'a Python module', preset: 'python', run: '-- python3 -m app', line: 'app.py:4' },
  { name: 'a Python module after joined options', preset: 'python', run: '-- python3 -um app', line: 'app.py:4' },
  { name: 'a Python script with the argument "python"', preset: 'python', build: 'chmod +x app.py', run: '-- ./app.py --language python app.py', line: 'app.py:4' },
  { name: 'Python behind a launcher', preset: 'python', run: '--preset python -- env A=1 timeout 60 python3 app.py', line: 'app.py:4' },
  { name: 'Python behind a wrapper', preset: 'python', build: `echo 'exec "$@"' > with.sh`, run: '--preset python -- sh with.sh python3 app.py', line: 'app.py:4' },
  { name: 'a Python script', preset: 'python', build: 'chmod +x app.py', run: '-- ./app.py', line: 'app.py:4' },
  { name: 'Java', preset: 'java', build: JAVAC, run: '-- java -cp classes demo.App', line: 'demo/App.java:4', named: true },
  { name: 'a jar behind a script', preset: 'java', build: JAVAC, run: '--preset java --map demo=src/demo -- sh start.sh', line: 'src/demo/App.java:4', named: true },
  { name: 'a script with the argument "java"', preset: 'java', build: JAVAC, run: '--preset java -- sh start.sh java', line: 'demo/App.java:4', named: true },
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

  for (const [name, python] of Object.entries(PYTHONS)) {
    it(`let ${name} say why a program does not start`, () => {
      const cwd = folderWith({ 'bad.py': 'def f(:\n', 'token.py': '', ...inputsOf('a') });
      for (const [program, reason] of Object.entries({
        'bad.py': /File ".*bad.py", line 1[^]*SyntaxError/,
        '-m bad': /File ".*bad.py", line 1[^]*SyntaxError/,
        'gone.py': /exit code 2[^]*can't open file '.*gone.py'/,
        '-m gone': /No module named gone/,
      }))
        assertRefused(tryCapture(cwd, `in --out corpus -- ${python} ${program}`, env), reason);
    });
  }

  it('leave out the compiler that runs a Java source file', () => {
    const { records } = captureIn(built(), 'in --out corpus -- java src/demo/App.java', env);
    const files = records.flatMap(({ profile }) => Object.keys(profile).map((key) => key.split(':')[0]));
    assert.deepEqual(new Set(files), new Set(['demo/App.java']));
  });

  it("keep the JVM's notice of the agent out of a crash", () => {
    const program = 'class Quit { public static void main(String[] words) { System.exit(3); } }';
    const cwd = buildIn(folderWith({ 'Quit.java': program, ...inputsOf('a') }), 'javac Quit.java');
    const args = [...'in --out corpus --json --keep-going --preset java -- sh -c'.split(' '), 'java Quit'];
    const { records, stdout } = captureIn(cwd, args, env);
    assert.deepEqual([records[0].stderr, JSON.parse(stdout).crashGroups[0].cause], [undefined, 'exit code 3']);
  });

  const SHARED = `mkdir far && clang ${CLANG} -shared -fPIC lib/shout.c -o far/libshout.so`;
  const LINKED = `${SHARED} && clang ${CLANG} main.c -Lfar -lshout -Wl,-rpath,'$ORIGIN/far' -o app`;
  const filesOf = ({ profile }) => [...new Set(Object.keys(profile).map((key) => key.split(':')[0]))].sort();

  it('cover an instrumented shared library, also behind a script', () => {
    const cwd = built(`${LINKED} && echo ./app > run.sh`);
    for (const run of ['-- ./app', '--preset llvm -- sh run.sh']) {
      const { records, stdout } = captureIn(cwd, `in --out corpus --json ${run}`, env);
      assert.deepEqual([filesOf(records[0]), JSON.parse(stdout).notes], [['lib/shout.c', 'main.c'], []]);
      assert.deepEqual([records[0].profile['lib/shout.c:2'], records[1].profile['lib/shout.c:2']], [1, undefined]);
    }
  });

  it('say when a library is not found, and take its name', () => {
    const cwd = built(LINKED);
    const unlogged = '--preset llvm --preset-option binary=./app';
    const capture = (more: string) =>
      captureIn(cwd, `in --out corpus ${unlogged} ${more}-- env -u LD_DEBUG ./app`, env);
    assert.match(capture('').stderr, /library or child program ran and was not found/);
    assert.deepEqual(filesOf(capture('--preset-option libraries=far/libshout.so ').records[0]), [
      'lib/shout.c',
      'main.c',
    ]);
  });

  for (const [name, python] of Object.entries(PYTHONS)) {
    it(`cover lines that are marked "no cover", on ${name}`, () => {
      const program = "text = input()\nif text == 'a':  # pragma: no cover\n    text = 'b'\nprint(text)\n";
      const cwd = folderWith({ 'app.py': program, ...inputsOf('a', 'c') });
      const { records } = captureIn(cwd, `in --out corpus -- ${python} app.py`, env);
      const lines = records.map(({ profile }) =>
        Object.keys(profile)
          .map((key) => key.split(':')[1])
          .join(),
      );
      assert.deepEqual(lines, ['1,2,3,4', '1,2,4']);
    });

    it(`let a program have modules named like standard ones, on ${name}`, () => {
      const program = 'import sys, token, random\nprint(token.NAME, random.NAME, sys.path[0], sys.argv[1:])\n';
      const modules = { 'token.py': 'NAME = "own"', 'random.py': 'NAME = "own"', 'json.py': '', 'coverage.py': '' };
      const cwd = folderWith({ ...modules, 'app.py': program, ...inputsOf('a') });
      for (const [run, PYTHONPATH] of [['app.py -- -m'], ['-m app'], ['app.py', cwd]]) {
        const { records } = captureIn(cwd, `in --out corpus -- ${python} ${run}`, { ...env, PYTHONPATH });
        const plain = execFileSync(python, run.split(' '), { cwd, env: { ...env, PYTHONPATH }, encoding: 'utf8' });
        assert.deepEqual([records[0].outputText, filesOf(records[0])], [plain, ['app.py', 'random.py', 'token.py']]);
      }
    });

    it(`name the package of an installed command, on ${name}`, () => {
      const cwd = folderWith({
        'tool/cli.py': 'def main():\n    print(input())\n',
        'tool/__init__.py': '',
        ...inputsOf('a'),
      });
      const script = `#!${cwd}/venv/bin/python\nimport sys\nfrom tool.cli import main\nif __name__ == '__main__':\n    sys.exit(main())\n`;
      buildIn(
        cwd,
        `${python} -m venv --without-pip --system-site-packages venv && mv tool venv/lib/python3.*/site-packages`,
      );
      fs.writeFileSync(`${cwd}/venv/bin/tool`, script, { mode: 0o755 });
      const refused = tryCapture(cwd, 'in --out corpus -- venv/bin/tool', env);
      assertRefused(refused, /source=tool /);
      assert.doesNotMatch(refused.stderr, /--preset none/);
      const { records } = captureIn(cwd, 'in --out corpus --preset-option source=tool -- venv/bin/tool', env);
      assert.ok(filesOf(records[0]).some((file) => file.endsWith('tool/cli.py')));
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
