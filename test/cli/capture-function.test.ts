import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../src/core/collections';
import { captureIn, inputsOf, outputsOf, recordsIn, tryCapture } from '../support/capture';
import { assertRefused } from '../support/cli';
import { folderWith, SAMPLE, truthOf } from '../support/files';

function call(module: string, texts: string[], options = '') {
  const cwd = folderWith({ 'f.mjs': module, ...inputsOf(...texts) });
  return captureIn(cwd, `in --out corpus --jobs 1 --function f.mjs#f ${options}`.trim());
}

describe('capturing a function', () => {
  it('gives the outputs and the covered functions of a process per input, on the whole sample', () => {
    const cwd = folderWith();
    for (const name of ['program', 'inputs'])
      fs.cpSync(path.join(SAMPLE, name), path.join(cwd, name), { recursive: true });
    const { records } = captureIn(cwd, 'inputs --out corpus --function program/convert.cjs#convert');
    // Only the command reaches the branch of convert.cjs that reads a file.
    const essence = ({ id, inputText, outputText, exitCode, profile }) => {
      const covered = Object.entries(profile).filter(([key]) => /:\d+:/.test(key));
      return { id, inputText, outputText, exitCode, covered: Object.fromEntries(covered) };
    };
    assert.deepEqual(records.map(essence), recordsIn(SAMPLE).map(essence));
  });

  it('takes what a function returns, resolves to or prints', () => {
    const module = `console.log('loaded');
      export async function f(text) {
        if (text === 'print') return console.log('printed');
        return text === 'json' ? { a: 1 } : text === 'bytes' ? Buffer.from('raw') : text;
      }`;
    const { records } = call(module, ['json', 'print', 'bytes', '']);
    assert.deepEqual(outputsOf(records), ['loaded\n{\n  "a": 1\n}\n', 'loaded\nprinted\n', 'loaded\nraw', 'loaded\n']);
  });

  it('loses one input to a hang, a throw, an exit, a kill or endless output', () => {
    const module = `export function f(text) {
      while (text === 'hang');
      if (text === 'throw') throw new TypeError('no');
      if (text === 'exit') process.exit(7);
      if (text === 'kill') process.kill(process.pid, 'SIGKILL');
      return text === 'flood' ? 'x'.repeat(2e6) : text;
    }`;
    const texts = ['a', 'hang', 'b', 'throw', 'c', 'exit', 'kill', 'flood', 'd'];
    const { records, byId } = call(module, texts, '--timeout 3s --max-output-mb 1');
    assert.deepEqual(outputsOf(records.filter(({ exitCode }) => exitCode === 0)), [...'abcd']);
    assert.deepEqual([byId['1.txt'].timedOut, byId['5.txt'].exitCode], [true, 7]);
    assert.match(byId['3.txt'].stderr, /TypeError: no/);
    assert.match(byId['7.txt'].stderr, /over the cap/);
  });

  const LEAKS = {
    'a counter': 'let calls = 0; export const f = (text) => (calls++ ? "wrong" : text);',
    'a setting that a late input changes':
      'let off; export const f = (t) => { const r = off ? "wrong" : t; off ||= t === "5"; return r; };',
    'a cache with a poor key': 'const cache = {}; export const f = (text) => (cache[text.length] ??= text);',
  };
  for (const [name, module] of Object.entries(LEAKS)) {
    it(`matches a process per input in spite of ${name}`, () => {
      const texts = range(8).map(String);
      const { records, stderr } = call(module, texts);
      assert.deepEqual(outputsOf(records), texts);
      assert.match(stderr, /does not always give the same output/);
    });
  }

  it('still counts a function that has become hot', () => {
    const module = `const step = (n) => n + 1;
      export function f() { let n = 0; while (n < 20000) n = step(n); return n; }`;
    const counts = call(module, range(30).map(String)).records.map(({ profile }) => profile['f.mjs:1:step']);
    assert.deepEqual(new Set(counts), new Set([20000]));
  });

  it('says why a function cannot be loaded', () => {
    const cwd = folderWith({ 'f.cjs': 'exports.g = () => 1;', ...inputsOf('a') });
    assertRefused(tryCapture(cwd, 'in --out corpus --function f.cjs#f'), /f.cjs exports no function named "f"/);
    assertRefused(tryCapture(cwd, 'in --out corpus --function h.cjs#f'), /Cannot find module 'h.cjs'/);
  });
});

describe('the sample', () => {
  it('has defects whose fixes each change just the executions that the truth blames on them', () => {
    const cwd = folderWith();
    fs.cpSync(SAMPLE, path.join(cwd, 'corpus'), { recursive: true });
    const truth = [...truthOf(SAMPLE).values()];
    let before = recordsIn(SAMPLE);
    for (const { symptom, file, faulty, fixed } of JSON.parse(
      fs.readFileSync(`${SAMPLE}/tools/defects.json`, 'utf8'),
    )) {
      const source = path.join(cwd, 'corpus', file);
      fs.writeFileSync(source, fs.readFileSync(source, 'utf8').replace(faulty, fixed));
      const { records } = captureIn(cwd, '--again corpus --function corpus/program/convert.cjs#convert');
      const changed = records.filter(({ outputText }, i) => outputText !== before[i].outputText);
      const blamed = truth.filter(({ symptoms }) => symptoms?.includes(symptom));
      assert.ok(blamed.length > 0);
      assert.deepEqual(
        changed.map(({ id }) => id),
        blamed.map(({ id }) => id),
      );
      before = records;
    }
  });
});
