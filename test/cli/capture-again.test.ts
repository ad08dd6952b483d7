import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {
  captureIn,
  inputsOf,
  interruptCapture,
  isRunning,
  outputsOf,
  recordsIn,
  tryCapture,
  until,
} from '../support/capture';
import { assertRefused, carial, carialJson } from '../support/cli';
import { pass } from '../support/engine';
import { copyOf, folderWith, jsonLines } from '../support/files';

/** Notes each run, and stops at the input `c` for as long as the file `hold` exists. */
const APP = `const fs = require('fs');
const text = fs.readFileSync(0, 'utf8');
fs.appendFileSync('runs', text);
if (text === 'c' && fs.existsSync('hold')) fs.writeFileSync('held', String(process.pid));
while (text === 'c' && fs.existsSync('hold'));
process.stdout.write(text + (process.argv[2] ?? ''));
`;
const RUN = 'in --out corpus --jobs 1 -- node app.cjs';

describe('capturing again', () => {
  let cwd: string;
  const at = (name: string) => path.join(cwd, name);
  const read = (name: string) => fs.readFileSync(at(name), 'utf8');
  const history = () => recordsIn(at('corpus/history'), /^capture/);
  beforeEach(() => (cwd = folderWith({ 'app.cjs': APP, ...inputsOf(...'abcd') })));

  async function interrupt(args: string, signal: NodeJS.Signals) {
    fs.writeFileSync(at('hold'), '');
    try {
      const result = await interruptCapture(cwd, args, signal, () => fs.existsSync(at('held')) && read('held'));
      await until(() => !isRunning(Number(read('held'))));
      return result;
    } finally {
      for (const name of ['hold', 'held', 'runs']) fs.rmSync(at(name), { force: true });
    }
  }

  it('ends the run under way after a kill, and resumes with nothing lost or doubled', async () => {
    await interrupt(RUN, 'SIGKILL');
    fs.writeFileSync(at('in/0.txt'), 'A');
    const { records, stderr } = captureIn(cwd, RUN);
    assert.deepEqual(outputsOf(records), [...'Abcd']);
    assert.equal(read('runs'), 'Acd');
    assert.match(stderr, /Resumed an interrupted capture: 1 done already/);
  });

  it('leaves the old corpus whole when interrupted, and ends the program', async () => {
    captureIn(cwd, RUN);
    const before = ['corpus/executions.jsonl', 'corpus/carial.json'].map(read);
    const { status, stderr } = await interrupt(`${RUN} 2`, 'SIGINT');
    if (process.platform !== 'win32') assert.deepEqual([status, /again to resume/.test(stderr)], [130, true]);
    assert.deepEqual(['corpus/executions.jsonl', 'corpus/carial.json'].map(read), before);
    assert.deepEqual(outputsOf(captureIn(cwd, `${RUN} 2`).records), ['a2', 'b2', 'c2', 'd2']);
    assert.equal(read('runs'), 'cd');
  });

  it('mixes in nothing from another command', async () => {
    await interrupt(`${RUN} 1`, 'SIGKILL');
    assert.deepEqual(outputsOf(captureIn(cwd, `${RUN} 2`).records), ['a2', 'b2', 'c2', 'd2']);
    assert.equal(fs.existsSync(at('corpus/.carial-capture')), false);
  });

  it('mixes in nothing from before the program was edited', async () => {
    await interrupt(RUN, 'SIGKILL');
    fs.writeFileSync(at('app.cjs'), APP.replace("?? ''", "?? '!'"));
    const { records, stderr } = captureIn(cwd, RUN);
    assert.deepEqual(outputsOf(records), ['a!', 'b!', 'c!', 'd!']);
    assert.match(stderr, /started over, since app.cjs has changed/);
  });

  it("mixes in nothing from before a function's module was edited", async () => {
    const module = (end) => `const fs = require('fs');
      exports.f = (text) => {
        if (text === 'c' && fs.existsSync('hold')) fs.writeFileSync('held', String(process.pid));
        while (text === 'c' && fs.existsSync('hold'));
        return text + '${end}';
      };`;
    const args = 'in --out corpus --jobs 1 --preset none --function m.cjs#f';
    fs.writeFileSync(at('m.cjs'), module(1));
    await interrupt(args, 'SIGINT');
    fs.writeFileSync(at('m.cjs'), module(2));
    assert.deepEqual(outputsOf(captureIn(cwd, args).records), ['a2', 'b2', 'c2', 'd2']);
  });

  it('works in a copy, keeps the other settings, and adds what it replaces to the history', () => {
    captureIn(cwd, RUN);
    fs.writeFileSync(at('corpus/carial.json'), read('corpus/carial.json').replace('{', '{ /* mine */ "masks": ["x"],'));
    cwd = copyOf(cwd);
    fs.writeFileSync(at('in/1.txt'), Buffer.of(255));
    assert.match(captureIn(cwd, '--again corpus').stdout, /Since the last capture: 1 changed\./);
    fs.writeFileSync(at('in/1.txt'), 'B');
    captureIn(cwd, '--again corpus');
    assert.match(captureIn(cwd, '--again corpus').stdout, /no change/);

    const [first, second, ...rest] = history();
    assert.deepEqual([first.id, first.inputText, first.outputText, rest], ['1.txt', 'b', 'b', []]);
    assert.deepEqual(fs.readFileSync(at(`corpus/${second.input}`)), Buffer.of(255));
    assert.match(read('corpus/carial.json'), /mine \*\/ "masks"/);
  });

  it('keeps verdicts where nothing changed but masked noise, and no others', () => {
    captureIn(cwd, `${RUN} 1`);
    fs.writeFileSync(at('corpus/carial.json'), read('corpus/carial.json').replace('{', '{ "masks": ["[0-9]"],'));
    const input = jsonLines([pass('0.txt'), pass('1.txt')]);
    assert.equal(carial(['review', 'corpus', '--stdio', '--first', '0.txt', '1.txt'], { cwd, input }).status, 0);
    fs.writeFileSync(at('in/1.txt'), 'B');
    assert.match(captureIn(cwd, `${RUN} 2`).stdout, /Since the last capture: 1 changed\./);
    assert.equal(carialJson(['report', 'corpus', '--format', 'json'], { cwd }).reviewed, 1);
  });

  it('refuses to add a namesake from another folder, and takes a new version from the same one', () => {
    captureIn(cwd, RUN);
    copyOf(folderWith({ '0.txt': 'other' }), at('more'));
    assertRefused(tryCapture(cwd, 'more --out corpus --only-new'), /another input called "0.txt"/);
    assert.deepEqual(outputsOf(recordsIn(at('corpus'))), [...'abcd']);
    fs.writeFileSync(at('in/0.txt'), 'z');
    assert.deepEqual(outputsOf(captureIn(cwd, 'in/0.txt --out corpus --only-new').records), [...'zbcd']);
  });

  it('doubles nothing when a second folder changes every path', () => {
    captureIn(cwd, RUN);
    copyOf(folderWith({ '0.txt': 'other' }), at('more'));
    for (const args of ['in more --out corpus --only-new', '--again corpus --prune']) {
      const ids = Object.keys(captureIn(cwd, args).byId);
      assert.deepEqual(ids, ['0.txt', '1.txt', '2.txt', '3.txt', 'more/0.txt']);
    }
  });

  it('lets new inputs join, and runs its own copies of those that are gone', () => {
    captureIn(cwd, RUN);
    for (const name of ['in', 'runs']) fs.rmSync(at(name), { recursive: true });
    copyOf(folderWith({ 'e.txt': 'e' }), at('more'));
    assert.match(captureIn(cwd, 'more --out corpus --only-new').stdout, /5 executions.*1 added/);
    assert.equal(read('runs'), 'e');
    assertRefused(tryCapture(cwd, 'more --out corpus --only-new -- node app.cjs 2'), /another command/);

    const { records, stderr } = captureIn(cwd, 'more --out corpus -- node app.cjs 2');
    assert.deepEqual(outputsOf(records), ['a2', 'b2', 'c2', 'd2', 'e2']);
    assert.match(stderr, /own copy was run for 4 inputs/);
    assert.deepEqual(outputsOf(history().filter(({ absent }) => !absent)), [...'abcde']);
    assert.deepEqual(outputsOf(captureIn(cwd, '--again corpus --prune --gzip').records), ['e2']);
    assert.deepEqual(outputsOf(history().filter(({ absent }) => !absent)), ['e']);
  });

  it('remembers every folder that was added, and sees its files change and grow', () => {
    captureIn(cwd, RUN);
    const outputsAfter = (files: object, args: string, summary: RegExp) => {
      copyOf(folderWith(files), cwd);
      const { stdout, stderr, records } = captureIn(cwd, args);
      assert.match(stdout, summary);
      assert.doesNotMatch(stderr, /own copy/);
      return Object.fromEntries(records.map(({ id, outputText }) => [id, outputText]));
    };
    outputsAfter({ 'more/e.txt': 'e' }, 'more --out corpus --only-new', /: 1 added\./);
    cwd = copyOf(cwd);
    outputsAfter({ 'in/0.txt': 'A', 'more/e.txt': 'E' }, '--again corpus', /: 2 changed\./);
    outputsAfter({ 'in/1.txt': 'B', 'in/f.txt': 'f' }, '--again corpus --only-new', /: 1 added, 1 changed\./);
    outputsAfter({ 'in/2.txt': 'C', 'x/y/g.txt': 'g' }, 'x/y --out corpus --only-new', /: 1 added, 1 changed\./);
    outputsAfter({ 'in/3.txt': 'D' }, 'x more in --out corpus -- node app.cjs', /: 1 changed\./);
    const outputs = outputsAfter({ 'x/y/g.txt': 'G' }, '--again corpus --prune', /: 1 changed\./);
    const names = [...'0123efg'].map((name) => `${name}.txt`);
    assert.deepEqual(outputs, Object.fromEntries(names.map((name, i) => [name, 'ABCDEfG'[i]])));
  });

  for (const [first, again, edited] of [
    ['in', 'in --only-new', ['0']],
    ['in', 'in --only-new', [...'0123']],
    ['in', 'in more -- node app.cjs', ['0']],
    ['in other', 'in --only-new', ['0']],
  ] as const) {
    it(`finds the executions of "${first}", which is not recorded, in "${again}" with ${edited.length} edited`, () => {
      copyOf(folderWith({ 'more/e.txt': 'e', 'other/f.txt': 'f' }), cwd);
      captureIn(cwd, `${first} --out corpus -- node app.cjs`);
      const ids = Object.keys(captureIn(cwd, 'more --out corpus --only-new').byId);
      const { capture } = JSON.parse(read('corpus/carial.json'));
      const record = { ...capture, inputs: ['more'], idFolders: undefined };
      // The ids are as if the second folder had been the only one.
      fs.writeFileSync(at('corpus/executions.jsonl'), read('corpus/executions.jsonl').replace('more/e.txt', 'e.txt'));
      fs.writeFileSync(at('corpus/carial.json'), JSON.stringify({ capture: record }));
      for (const name of edited) fs.writeFileSync(at(`in/${name}.txt`), 'edited');
      assert.match(captureIn(cwd, `--out corpus ${again}`).stdout, new RegExp(`capture: ${edited.length} changed\\.`));
      for (const name of ['in/1.txt', 'more/e.txt']) fs.writeFileSync(at(name), 'edited again');
      const { stdout, records } = captureIn(cwd, '--again corpus');
      assert.match(stdout, /capture: 2 changed\./);
      assert.equal(records.length, ids.length);
    });
  }

  it('knows an edited input by its neighbours when they all lie deeper', () => {
    captureIn(cwd, RUN);
    fs.renameSync(at('in'), at('old'));
    fs.mkdirSync(at('in'));
    fs.renameSync(at('old'), at('in/first'));
    fs.writeFileSync(at('in/first/0.txt'), 'A');
    assert.match(captureIn(cwd, 'in/first --out corpus --only-new').stdout, /4 executions.*: 1 changed\./);
  });

  it('refuses two folders that come to hold one id, and a prune of a folder that may only be away', () => {
    captureIn(cwd, RUN);
    copyOf(folderWith({ 'e.txt': 'e' }), at('more'));
    captureIn(cwd, 'more --out corpus --only-new');
    fs.writeFileSync(at('more/0.txt'), 'other');
    assertRefused(tryCapture(cwd, '--again corpus'), /more.0.txt: it would have the same id as .*in.0.txt/);
    fs.rmSync(at('more'), { recursive: true });
    assertRefused(tryCapture(cwd, '--again corpus --prune'), /more: no input file was found. To drop/);
    assert.deepEqual(outputsOf(captureIn(cwd, 'in --out corpus --prune').records), [...'abcd']);
  });
});
