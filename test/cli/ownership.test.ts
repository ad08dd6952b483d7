import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { captureIn, filesHolding, inputsOf, recordsIn, tryCapture } from '../support/capture';
import { assertRefused, carial, carialJson } from '../support/cli';
import { copyOf, folderWith, jsonLines, ROOT } from '../support/files';
import { git } from '../support/git';

const RUN = 'in --out corpus --preset none -- node app.cjs';
const MINE = jsonLines([{ id: 'mine', inputText: 'x', outputText: 'y', owner: 'me' }]);

describe("a user's own files in a corpus's folder", () => {
  let cwd: string;
  const at = (name: string) => path.join(cwd, name);
  const read = (name: string) => fs.readFileSync(at(name), 'utf8');
  const project = (files: object = {}) =>
    (cwd = folderWith({
      'app.cjs': 'process.stdin.pipe(process.stdout)',
      't.csv': 'id,text,pred\na,one,cat\n',
      ...inputsOf('a', 'b'),
      ...files,
    }));
  const runImport = (...args: string[]) => carial(['import', ...args, '--out', 'corpus', '--replace'], { cwd });
  const originals = () =>
    fs.readdirSync(at('corpus'), { recursive: true, encoding: 'utf8' }).filter((name) => name.includes('original-'));

  it('outlive captures, a prune and imports', () => {
    const own = {
      'corpus/executions-prod.jsonl': MINE,
      'corpus/.capture/notes.txt': 'notes',
      'corpus/files/photo.png': 'photo',
      [`corpus/files/${'0'.repeat(32)}.png`]: 'named by another hash',
      'corpus/history/2020.txt': 'history',
      'corpus/history/capture-1.jsonl': jsonLines([{ id: 'long gone' }]),
    };
    project(own);
    assert.match(captureIn(cwd, RUN).stderr, /executions-prod.jsonl is not CARIAL's/);
    fs.rmSync(at('in/1.txt'));
    captureIn(cwd, '--again corpus --prune --restart --gzip');
    assert.equal(carialJson(['report', 'corpus', '--format', 'json'], { cwd }).executions, 2);
    assert.equal(runImport('t.csv').status, 0);
    for (const [name, text] of Object.entries(own)) assert.equal(read(name), text);
    assert.deepEqual(originals(), []);
  });

  it('stop a capture that would replace them, double their ids or make a corpus that cannot be read', () => {
    for (const [name, text, message] of [
      ['executions.jsonl', MINE, /CARIAL did not write this file/],
      ['executions.jsonl', jsonLines([{ id: 'a', inputText: 'a', exitCode: 0 }]), /CARIAL did not write this file/],
      ['executions-prod.jsonl', jsonLines([{ id: '0.txt' }]), /prod.jsonl: it has an execution "0.txt" too/],
      ['executions-prod.jsonl', '{"order": 1}\n', /prod.jsonl:1.*part of the corpus: move it/],
    ] as const) {
      project({ [`corpus/${name}`]: text });
      assertRefused(tryCapture(cwd, RUN), message);
      assert.deepEqual([fs.readdirSync(at('corpus')), read(`corpus/${name}`)], [[name], text]);
    }
  });

  it('stay beside a compressed capture under the name that it does not use', () => {
    captureIn(project(), `--gzip ${RUN}`);
    fs.writeFileSync(at('corpus/executions.jsonl'), MINE);
    assert.match(captureIn(cwd, '--again corpus').stdout, /2 executions.*no change/);
    assert.equal(read('corpus/executions.jsonl'), MINE);
  });

  it('are set aside when the user asks for them to be replaced, and only once', () => {
    const settings = JSON.stringify({ capture: { command: ['node', '../app.cjs'] } });
    project({ 'corpus/executions.jsonl': MINE, 'corpus/carial.json': settings });
    assert.match(captureIn(cwd, '--again corpus').stderr, /kept as .carial-private\/original-1.executions.jsonl/);
    captureIn(cwd, '--again corpus');
    assert.deepEqual(
      originals().map((name) => read(`corpus/${name}`)),
      [MINE],
    );

    const training = jsonLines([{ id: 't', label: 'cat', inputText: 'mine' }]);
    project({ 'corpus/executions.jsonl': MINE, 'corpus/training.jsonl': training, 'new.csv': 'text,label\nnew,cat\n' });
    for (const args of [[], ['--training', 'new.csv'], [], ['--training', 'new.csv']])
      assert.equal(runImport('t.csv', ...args).status, 0);
    assert.deepEqual(
      originals().map((name) => read(`corpus/${name}`)),
      [MINE, training],
    );
    captureIn(cwd, RUN);
    assert.equal(originals().length, 2);
  });

  it("give way to a capture as its refusal says, and the script's executions run again", () => {
    project({ 'corpus/executions.jsonl': MINE });
    assertRefused(tryCapture(cwd, RUN), /--replace/);
    assert.deepEqual(Object.keys(captureIn(cwd, `--replace ${RUN}`).byId), ['0.txt', '1.txt', 'mine']);
    captureIn(cwd, RUN);
    assert.deepEqual(
      originals().map((name) => read(`corpus/${name}`)),
      [MINE],
    );
  });

  it('do not include those of the samples', () => {
    for (const sample of ['ticket-router', 'feed-converter']) {
      project({ 'new.csv': 'text,label\nnew,cat\n' });
      copyOf(path.join(ROOT, 'sample-corpora', sample), at('corpus'));
      assert.equal(runImport('t.csv', '--training', 'new.csv').status, 0);
      assert.deepEqual(originals(), []);
    }
  });

  it('are never replaced by an import that reads them', () => {
    const training = jsonLines([{ text: 'mine', label: 'cat', split: 'train' }]);
    project({ 'corpus/training.jsonl': training });
    assertRefused(runImport('t.csv', '--training', 'corpus/training.jsonl'), /training.jsonl: .*Rename it/);
    assert.equal(read('corpus/training.jsonl'), training);
    for (const name of ['corpus/executions.jsonl', 'corpus/executions-prod.jsonl']) {
      project({ [name]: MINE });
      assertRefused(runImport(`in/../${name}`), /Rename it/);
      assert.equal(read(name), MINE);
    }
  });

  it('gain the attributes that they lack, once', () => {
    project({ 'corpus/.gitattributes': '*.png binary\r\n*.txt text' });
    git(cwd, 'init');
    for (const args of [RUN, '--again corpus']) captureIn(cwd, args);
    const added = 'files/* -text\r\nreviews/*.jsonl merge=union\r\n';
    assert.equal(read('corpus/.gitattributes'), `*.png binary\r\n*.txt text\r\n${added}`);
    assert.match(git(cwd, 'check-attr', 'merge', 'corpus/reviews/a.jsonl'), /union/);
  });

  it("let logs merge in a script's corpus, and in a folder of their own", () => {
    project({ 'corpus/executions.jsonl': MINE, 'corpus/reviews/a.jsonl': '', 'logs/a.jsonl': '' });
    git(cwd, 'init');
    for (const folder of ['corpus/reviews', 'logs']) {
      assert.equal(carial(['judge', 'corpus', 'pass', 'mine', '--reviews', folder], { cwd }).status, 0);
      assert.match(git(cwd, 'check-attr', 'merge', `${folder}/a.jsonl`), /union/);
    }
    assert.doesNotMatch(git(cwd, 'check-attr', 'merge', 'corpus/executions.jsonl'), /union/);
    assertRefused(tryCapture(cwd, RUN), /CARIAL did not write this file/);
  });

  it('do not include what a prune drops, which leaves the history and the stored files too', () => {
    const binary = (text: string) => Buffer.from(`\0${text}`);
    project({ 'in/gone.bin': binary('forget 1'), 'in/gone.txt': 'forget 2', 'in/twin.bin': binary('shared') });
    fs.writeFileSync(at('in/stays.bin'), binary('shared'));
    captureIn(cwd, RUN);
    const edits = { 'gone.bin': binary('forget 3'), 'gone.txt': 'forget 4', 'stays.bin': binary('new'), 'new.txt': '' };
    copyOf(folderWith(edits), at('in'));
    captureIn(cwd, '--again corpus');
    for (const name of ['gone.bin', 'gone.txt', 'twin.bin']) fs.rmSync(at(`in/${name}`));
    assert.match(captureIn(cwd, '--again corpus --prune').stdout, /3 removed/);

    assert.deepEqual(filesHolding('forget', at('corpus')), []);
    const [changed, ...rest] = recordsIn(at('corpus/history'), /^capture/);
    assert.deepEqual([changed.id, read(`corpus/${changed.output}`)], ['stays.bin', '\0shared']);
    assert.deepEqual(rest, [{ id: 'new.txt', absent: true }]);
  });
});
