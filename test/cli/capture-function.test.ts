import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../src/core/base/collections';
import { captureIn, inputsOf, outputsOf, recordsIn, tryCapture } from '../support/capture';
import { assertRefused } from '../support/cli';
import { folderWith, SAMPLE, truthOf } from '../support/files';

function call(module: string, texts: string[], options = '') {
  const cwd = folderWith({ 'f.mjs': module, ...inputsOf(...texts) });
  return captureIn(cwd, `in --out corpus --jobs 1 --function f.mjs#f ${options}`.trim());
}

const inputTexts = (records) => records.map(({ inputText }) => inputText);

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

  // In each, only the rare input `!` meets what an earlier `!` left behind, so no sample of calls need show it.
  const once = (state: string) => `(text) => (text !== '!' ? text : ${state} ? 'wrong' : text)`;
  const COUNTER = `let calls = 0; exports.f = ${once('calls++')};`;
  const KEPT_IN = {
    'a CommonJS module': { 'f.cjs': COUNTER },
    'an ES module': { 'f.mjs': `let calls = 0; export const f = ${once('calls++')};` },
    'a package': { 'f.cjs': "module.exports = require('p');", 'node_modules/p/index.js': COUNTER },
    'CommonJS that an ES module imports': { 'f.mjs': "export { f } from './g.cjs';", 'g.cjs': COUNTER },
    'an ES module that CommonJS imports': {
      'f.cjs': "exports.f = async (text) => (await import('./g.mjs')).f(text);",
      'g.mjs': `let calls = 0; export const f = ${once('calls++')};`,
    },
    'JSON that was required': { 'f.cjs': `exports.f = ${once("require('./g.json').n++")};`, 'g.json': '{"n": 0}' },
    'a global': { 'f.cjs': `globalThis.calls ??= 0; exports.f = ${once('calls++')};` },
    'a prototype': { 'f.cjs': `exports.f = ${once('(Array.prototype.n = ([].n ?? -1) + 1)')};` },
    "one of Node's modules": { 'f.cjs': `const fs = require('fs'); exports.f = ${once('(fs.n = (fs.n ?? -1) + 1)')};` },
    'the environment': { 'f.cjs': `exports.f = ${once('(process.env.N = process.env.N === undefined ? "" : "1")')};` },
    'a timer': {
      'f.cjs':
        "exports.f = (t) => (t === '!' ? (setTimeout(console.log, 200, 'wrong').unref(), t) : new Promise((r) => setTimeout(r, 30, t)));",
    },
  };
  for (const [name, files] of Object.entries(KEPT_IN)) {
    it(`keeps nothing between calls in ${name}`, () => {
      const texts = [...'!abcdefgh!ij!!k'];
      const cwd = folderWith({ ...files, ...inputsOf(...texts) });
      const { records, stderr } = captureIn(cwd, `in --out corpus --jobs 1 --function ${Object.keys(files)[0]}#f`);
      assert.deepEqual(outputsOf(records), inputTexts(records));
      assert.doesNotMatch(stderr, /process of its own/);
    });
  }

  it('covers the same lines in every call of an ES module', () => {
    const { records } = call('const a = 1;\nexport function f(text) {\n  return text + a;\n}', [...'abcdef']);
    const profile = { 'f.mjs:1': 1, 'f.mjs:2': 1, 'f.mjs:3': 1, 'f.mjs:4': 1, 'f.mjs:2:f': 1 };
    for (const record of records) assert.deepEqual(record.profile, profile);
  });

  it('waits for work that the function left running, and charges its failure to that input', () => {
    const module = `import fs from 'node:fs/promises';
      export function f(text) {
        if (text === 'reject') fs.readFile('no-such-file');
        if (text === 'throw') setTimeout(() => { throw new RangeError('late'); }, 50);
        if (text === 'print') setTimeout(console.log, 50, ' late');
        if (text === 'code') setImmediate(() => (process.exitCode = 4));
        if (text === 'exit') process.on('exit', () => console.log(' bye'));
        return text === 'never' ? new Promise(() => {}) : text;
      }`;
    const { records } = call(module, ['a', 'reject', 'b', 'throw', 'print', 'code', 'c', 'exit', 'never', 'd']);
    assert.deepEqual(
      records.map(({ exitCode, outputText }) => `${exitCode} ${outputText}`),
      ['0 a', '1 reject', '0 b', '1 throw', '0 print late\n', '4 code', '0 c', '0 exit bye\n', '13 ', '0 d'],
    );
    assert.match(records[1].stderr, /ENOENT/);
  });

  it('does not wait for what will never end', () => {
    const module = `import net from 'node:net';
      setInterval(() => {}, 5);
      net.createServer().listen(0, '127.0.0.1');
      export function f(text) {
        setTimeout(() => console.log('wrong'), 600_000);
        if (text === 'poll') setInterval(() => {}, 5);
        return text;
      }`;
    const { records } = call(module, ['a', 'poll', 'b']);
    assert.deepEqual(outputsOf(records), ['a', 'poll', 'b']);
    assert.ok(records.every(({ exitCode }) => exitCode === 0));
  });

  it('gives each input a process if the function changes its own, or differs from run to run', () => {
    const texts = range(12).map(String);
    const changing = call('Array.prototype.last = 1; export const f = (text) => text;', texts);
    assert.deepEqual(outputsOf(changing.records), inputTexts(changing.records));
    assert.match(changing.stderr, /changes or ends the process/);
    assert.match(call('export const f = () => process.pid;', texts).stderr, /does not always give the same output/);
  });

  it('shows values that JSON would lose, and refuses one that shows nothing', () => {
    const RESULTS = {
      "new Map([['a', new Set([1n])]])": { $Map: [['a', { $Set: [{ $js: '1n' }] }]] },
      '({ a: undefined, b: [NaN, -Infinity], c: /x/g })': {
        a: { $js: 'undefined' },
        b: [{ $js: 'NaN' }, { $js: '-Infinity' }],
        c: { $js: '/x/g' },
      },
      '[new Date(0), new Date(NaN), null]': ['1970-01-01T00:00:00.000Z', { $js: 'Invalid Date' }, null],
      "Object.assign(new TypeError('no'), { at: 1 })": { $Error: { name: 'TypeError', message: 'no', at: 1 } },
      '((a, twice) => Object.assign(a, { a, twice, again: twice }))({}, [])': {
        a: { $js: '[Circular]' },
        twice: [],
        again: [],
      },
      '(function* () { yield 1; })()': { $Iterator: [1] },
      '(async function* () { yield 1; })()': { $AsyncIterator: [1] },
      "new URLSearchParams('a=1')": { $URLSearchParams: [['a', '1']] },
      'new (class Box { #n = 1; get n() { return this.#n; } })()': { $js: 'Box { [n]: [Getter: 1] }' },
      "new Blob(['[1]'])": [1],
      "new Blob(['[2]']).stream()": [2],
    };
    const texts = [...Object.keys(RESULTS), 'new (class Box { #n = 1; })()'];
    const { byId } = call('export const f = (text) => eval(text);', texts);
    for (const [i, expected] of Object.values(RESULTS).entries())
      assert.deepEqual(JSON.parse(byId[`${i}.txt`].outputText), expected);
    const { exitCode, stderr } = byId[`${texts.length - 1}.txt`];
    assert.deepEqual(
      [exitCode, stderr],
      [1, 'Error: the function returned a Box that shows nothing. Give it a toJSON method\n'],
    );
  });

  it('takes a prediction whose optional fields are undefined', () => {
    const { records } = call(
      'export const f = (label) => ({ label, embedding: undefined });',
      [...'abc'],
      '--prediction',
    );
    assert.deepEqual(
      records.map(({ prediction }) => prediction.label),
      [...'abc'],
    );
  });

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
