import { buildSync } from 'esbuild';
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { CoverageLoader, readCoverage, toProfile } from '../../../src/node/coverage/loader';
import { copyOf, folderWith } from '../../support/files';

function run(root, script, ...args) {
  const out = folderWith();
  spawnSync(process.execPath, [path.join(root, script), ...args], {
    env: { ...process.env, NODE_V8_COVERAGE: out, NODE_OPTIONS: '' },
  });
  return fs.readdirSync(out).map((name) => path.join(out, name));
}

const linesOf = ({ files }, name) => [...files.get(name).lines.numbers].sort((a, b) => a - b);
const functionsOf = ({ files }, name) =>
  [...files.get(name).functions.values()].map(({ line, name }) => `${line}:${name}`);

// One character's error in an offset moves line 5 or line 6 to the other side.
const PROGRAM = [
  '// 🦉🦉🦉🦉🦉🦉',
  'function used() {}',
  '',
  'used();',
  'function idle() { function inner() {} }',
  ';used();',
];

describe('V8', () => {
  const spellings = {
    'a.cjs': PROGRAM.join('\n'),
    'bom.cjs': `\uFEFF${PROGRAM.join('\r\n')}`,
    'bom é 100%.mjs': `\uFEFF${PROGRAM.join('\r\n')}`,
    'shebang.cjs': ['#!/usr/bin/env node', ...PROGRAM.slice(1)].join('\n'),
    'throws.cjs': `${PROGRAM.join('\n')} throw new Error();`,
  };
  for (const [name, text] of Object.entries(spellings)) {
    it(`places the offsets of ${name}`, async () => {
      const root = folderWith({ [name]: text });
      const coverage = await readCoverage(run(root, name)[0], { root });
      assert.deepEqual([...coverage.files.keys()], [name]);
      assert.deepEqual(linesOf(coverage, name), [1, 2, 4, 6]);
      assert.deepEqual(functionsOf(coverage, name), ['2:used']);
      assert.equal(toProfile(coverage)[`${name}:2:used`], 2);
    });
  }

  it("does not let a class's initialiser cover its uncalled methods", async () => {
    const root = folderWith({ 'a.cjs': 'class A {\n  x = 1;\n  idle() {\n    return 1;\n  }\n}\nnew A();\n' });
    assert.deepEqual(linesOf(await readCoverage(run(root, 'a.cjs')[0], { root }), 'a.cjs'), [1, 2, 6, 7]);
  });

  it('adds up the files of a process and its child', async () => {
    const root = folderWith({ 'a.cjs': "require('child_process').fork(__dirname + '/b.cjs');", 'b.cjs': '1;' });
    const reports = await Promise.all(run(root, 'a.cjs').map((file) => readCoverage(file, { root })));
    assert.deepEqual(toProfile(...reports), { 'a.cjs:1': 1, 'b.cjs:1': 1 });
  });

  for (const sourcemap of ['inline', 'linked'] as const) {
    it(`follows a minified bundle's ${sourcemap} map, whether or not Node recorded it`, async () => {
      const source =
        'type N = number;\nfunction f(n: N) {\n  if (n > 9)\n    console.log(n);\n}\nf(process.argv.length);\nf(1);\n';
      const root = folderWith({ 'a.ts': source });
      const options = { sourcemap, sourcesContent: false, minifyWhitespace: true };
      buildSync({ ...options, entryPoints: [path.join(root, 'a.ts')], outfile: path.join(root, 'out', 'a.js') });
      const [file] = run(root, 'out/a.js');
      const { result } = JSON.parse(fs.readFileSync(file, 'utf8'));
      for (const coverage of [await readCoverage(file, { root }), new CoverageLoader({ root }).fromV8({ result })]) {
        assert.deepEqual(linesOf(coverage, 'a.ts'), [2, 3, 5, 6, 7]);
        assert.deepEqual(functionsOf(coverage, 'a.ts'), ['2:f']);
      }
    });
  }

  // Each line that names a letter in capitals runs for that letter alone.
  const BRANCHES = `const kind: string = process.argv[2];
let text = '';
if (kind === 'a')
  text = 'A';
function render(): string {
  for (const letter of kind)
    if (letter === 'b')
      continue; // 'B'
  switch (kind) {
    case 'b':
      return 'B';
    case 'c':
      text += 'C';
      break; // 'C'
    default:
      text += '.';
  }
  return kind === 'a'
    ? text + 'A'
    : text + 'C';
}
kind === 'b' &&
  console.log('B');
console.log(render());
`;
  const byEsbuild = (options) => (root) =>
    buildSync({ ...options, sourcemap: true, entryPoints: [`${root}/a.ts`], outfile: `${root}/a.js` });
  const byTsc = (newLine) => (root) => {
    const compilerOptions = { inlineSourceMap: true, newLine };
    fs.writeFileSync(`${root}/a.js`, ts.transpileModule(BRANCHES, { fileName: 'a.ts', compilerOptions }).outputText);
  };
  const COMPILERS = {
    tsc: byTsc(ts.NewLineKind.LineFeed),
    'tsc with CRLF': byTsc(ts.NewLineKind.CarriageReturnLineFeed),
    esbuild: byEsbuild({}),
    'esbuild, bundled': byEsbuild({ bundle: true, platform: 'node', format: 'iife' }),
    'esbuild, on one line': byEsbuild({ minifyWhitespace: true }),
  };
  for (const [name, compile] of Object.entries(COMPILERS)) {
    it(`covers only the branches that ran, through the map of ${name}`, async () => {
      const root = folderWith({ 'a.ts': BRANCHES });
      compile(root);
      const marked = (letters) =>
        BRANCHES.split('\n').flatMap((line, at) => (new RegExp(`'[${letters}]'`).test(line) ? at + 1 : []));
      for (const letter of 'abc') {
        const [file] = run(root, 'a.js', letter);
        const { result } = JSON.parse(fs.readFileSync(file, 'utf8'));
        for (const coverage of [await readCoverage(file, { root }), new CoverageLoader({ root }).fromV8({ result })]) {
          const lines = linesOf(coverage, 'a.ts');
          assert.deepEqual(
            lines.filter((line) => marked('ABC').includes(line)),
            marked(letter.toUpperCase()),
          );
          assert.ok([1, 2, 3, 6, 7, 9, 22, 24].every((line) => lines.includes(line)));
        }
      }
    });
  }

  it('needs the text that ran, and finds it through a map of paths', async () => {
    const root = folderWith({ 'a.cjs': PROGRAM.join('\n') });
    const [file] = run(root, 'a.cjs');
    const moved = copyOf(root);
    fs.appendFileSync(path.join(root, 'a.cjs'), '\n// edited');
    await assert.rejects(readCoverage(file), /a\.cjs is not the text that ran/);
    fs.rmSync(path.join(root, 'a.cjs'));
    await assert.rejects(readCoverage(file), /a\.cjs is not here.*--map/);
    assert.deepEqual(linesOf(await readCoverage(file, { map: [[root, moved]], root: moved }), 'a.cjs'), [1, 2, 4, 6]);
    assert.deepEqual(linesOf(await readCoverage(file, { map: [[root, '.']], root: moved }), 'a.cjs'), [1, 2, 4, 6]);
  });

  it('converts one call, in which the script itself does not appear, and reads the script only once', () => {
    const root = folderWith({ 'a.js': 'x;\nf = () => {\n  y;\n};\n' });
    const functions = [{ functionName: '', ranges: [{ startOffset: 7, endOffset: 21, count: 1 }] }];
    const result = [{ url: pathToFileURL(path.join(root, 'a.js')).href, functions }];
    const loader = new CoverageLoader({ root });
    const expected = { 'a.js:3': 1, 'a.js:4': 1, 'a.js:2:(anonymous)': 1 };
    assert.deepEqual(toProfile(loader.fromV8({ result })), expected);
    fs.rmSync(path.join(root, 'a.js'));
    assert.deepEqual(toProfile(loader.fromV8({ result })), expected);
    assert.match(new CoverageLoader().fromV8({ result }).warnings[0], /is not here/);
  });
});
