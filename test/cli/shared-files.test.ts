import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { filesHolding } from '../support/capture';
import { assertRefused, carial } from '../support/cli';
import { githubToken } from '../support/credentials';
import { engineAt, fail, judge, pass } from '../support/engine';
import { folderWith, jsonLines } from '../support/files';
import { cloneOf } from '../support/git';

const TOKEN = githubToken();
const PASSWORD = 'Winter.sun+24';

describe('credentials in what is committed or shared', () => {
  let cwd: string;
  const at = (name: string) => path.join(cwd, name);
  const run = (...args: string[]) => carial(args, { cwd });
  function succeed(...args: string[]) {
    const { status, stdout, stderr } = run(...args);
    assert.equal(status, 0, stderr);
    return stdout + stderr;
  }
  async function imported(rows: object[]) {
    cwd = folderWith({ 'rows.jsonl': jsonLines(rows), '.gitignore': 'rows.jsonl' });
    succeed('import', 'rows.jsonl', '--out', 'corpus');
    return engineAt(at('corpus'));
  }
  async function reviewed() {
    const engine = await imported([
      { id: 'a', input: `password=${PASSWORD}`, output: `denied ${PASSWORD} ${TOKEN}` },
      { id: 'b', input: 'b', output: TOKEN },
      { id: `c?t=${TOKEN}`, input: 'c', output: 'denied' },
      { id: 'd', input: 'a longer input than the others', output: 'denied again' },
      { id: 'e', input: 'e', output: 'fine' },
    ]);
    judge(engine, fail('a', ['leaks', 'denies']), fail('b', ['leaks']), pass('e'));
    judge(engine, fail(`c?t=${TOKEN}`, ['denies']), fail('d', ['denies']));
  }
  afterEach(() => {
    const clone = cloneOf(cwd);
    for (const part of [TOKEN.slice(4, 12), 'Winter']) assert.deepEqual(filesHolding(part, clone), []);
  });

  it('are in no signature, whether suggested or typed', async () => {
    await reviewed();
    const { stdout } = run('signature', 'corpus', 'leaks', '--suggest', '--apply');
    assert.doesNotMatch(stdout.split('\n')[0], /ghp|Winter/);
    const apply = (...args: string[]) => run('signature', 'corpus', 'leaks', '--apply', ...args);
    for (const args of [
      ['--regex', `^${TOKEN}$`],
      ['--regex', 'Winter\\.sun\\+24'],
      ['--', 'node', '-e', '0', TOKEN],
    ])
      assertRefused(apply(...args), /holds a credential/);
    assert.equal(apply('--regex', 'ghp_\\w{36}|"password":"[a-z0-9]+"').status, 0);
  });

  it('are in no suggestion, even where only the input names the password', async () => {
    const rows = [0, 1, 2].map((i) => ({ id: `e${i}`, input: i < 2 ? `${i} password=Winter7` : '0 1 password=' }));
    const engine = await imported(rows.map((row, i) => ({ ...row, output: i < 2 ? 'Winter7' : 'Summer7' })));
    judge(engine, fail('e0', ['echoes']), fail('e1', ['echoes']), pass('e2'));
    assert.doesNotMatch(succeed('signature', 'corpus', 'echoes', '--suggest', '--apply'), /matches \/.*Winter/);
  });

  it('are in no set', async () => {
    await reviewed();
    const texts = ['--text', `use ${githubToken('new')}`, '--text', `with ${PASSWORD}`];
    const saved = () => JSON.parse(fs.readFileSync(at('corpus/sets/keys.json'), 'utf8')).texts;
    assert.match(succeed('set', 'create', 'corpus', 'keys', 'a', ...texts), /blanked/);
    assert.deepEqual(saved(), ['use <credential>', 'with <credential>']);
    assertRefused(run('set', 'add', 'corpus', 'keys', `c?t=${TOKEN}`), /holds a credential/);
    succeed('set', 'remove', 'corpus', 'keys', ...texts);
    assert.deepEqual(saved(), []);
  });

  it('are in no fixture, report, map or JUnit file', async () => {
    await reviewed();
    const fixtures = (region: string) => run('fixtures', 'corpus', '--region', region, '--out', region);
    assert.match(fixtures('denies').stderr, /Wrote 1 fixture.* Left out 1 execution with a credential/);
    assertRefused(fixtures('leaks'), /Left out 1 execution/);
    for (const extension of ['json', 'md', 'html', 'csv', 'sarif'])
      succeed('report', 'corpus', '--include-content', '--out', `report.${extension}`);
    assert.match(fs.readFileSync(at('report.md'), 'utf8'), /denied again/);
    assert.match(fs.readFileSync(at('report.md'), 'utf8'), /left out, since/);

    succeed('map', 'corpus', '--out', 'map.json');
    const checks = [{ name: 'denies', kind: 'signature', regex: 'denied.{0,9}' }];
    fs.writeFileSync(at('corpus/carial.json'), JSON.stringify({ checks }));
    assert.equal(run('check', 'corpus', '--junit', 'bare.xml').status, 1);
    assert.equal(run('check', 'corpus', '--junit', 'full.xml', '--include-content').status, 1);
    assert.match(fs.readFileSync(at('full.xml'), 'utf8'), /messages are left out/);
  });

  it('are in no exported labels', async () => {
    const engine = await imported(['fine', TOKEN, 'good'].map((text, i) => ({ id: `e${i}`, text, predicted: 'cat' })));
    assert.match(succeed('labels', 'export', 'corpus', '--out', 'subset.csv'), /Wrote 2 inputs.* Left out 1 /);
    judge(engine, pass('e0'), pass('e1'));
    assert.match(succeed('labels', 'training', 'corpus', '--out', 'more.jsonl'), /Wrote 1 labelled .* Left out 1 /);
  });
});
