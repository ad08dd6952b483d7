import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { carial, CLI, reviewOverStdio } from '../support/cli';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { fail, pass, plainRecords } from '../support/engine';
import { corpusWith, folderWith } from '../support/files';

function largeCorpus(extra = []) {
  const records = plainRecords(600).map((record, i) => ({
    ...record,
    outputText: `${i % 7 ? 'é' : '😀 <'} ${i} ${'word '.repeat(200)}`,
    outputLanguage: 'html',
  }));
  return corpusWith([
    ...records,
    { ...records[3], id: 'copy' },
    { id: 'bare' },
    { id: 'crash', inputText: 'x', exitCode: 1, stderr: 'Error: no' },
    ...extra,
  ]);
}

/** All that a review and its report say. */
async function transcript(corpus) {
  const reviews = folderWith();
  const answer = (id) => (Number(id.slice(1)) % 7 === 0 ? fail(id, ['x']) : pass(id));
  const { offers, status } = await reviewOverStdio(corpus, ['--budget', '12', '--reviews', reviews], answer);
  assert.equal(status, 0);
  const report = carial(['report', corpus, '--format', 'json', '--include-content', '--reviews', reviews]).stdout;
  const { method, ...figures } = JSON.parse(report);
  return [offers.map(({ receivedAt, ...offer }) => offer), figures];
}

describe('the cache', () => {
  const usual = process.env.CARIAL_CACHE;
  const cached = () =>
    fs
      .readdirSync(path.join(process.env.CARIAL_CACHE, 'corpora'))
      .map((name) => path.join(process.env.CARIAL_CACHE, 'corpora', name));
  beforeEach(() => (process.env.CARIAL_CACHE = folderWith()));
  after(() => (process.env.CARIAL_CACHE = usual));

  it('changes nothing, be it unusable, cold, warm or corrupt', async () => {
    const corpus = largeCorpus();
    process.env.CARIAL_CACHE = path.join(corpus, 'executions.jsonl');
    const expected = await transcript(corpus);
    process.env.CARIAL_CACHE = folderWith();
    assert.deepEqual(await transcript(corpus), expected);

    const inodes = () => cached().map((file) => fs.statSync(file).ino);
    const written = inodes();
    assert.deepEqual(await transcript(corpus), expected);
    assert.deepEqual(inodes(), written);

    for (const file of cached()) {
      const bytes = fs.readFileSync(file);
      fs.writeFileSync(file, bytes.fill(7, bytes.length >> 2, bytes.length >> 1));
    }
    assert.deepEqual(await transcript(corpus), expected);
    assert.deepEqual(fs.readdirSync(corpus), ['executions.jsonl']);
  });

  it('is not trusted after a change that keeps the size and time of the file', () => {
    const corpus = largeCorpus();
    const file = path.join(corpus, 'executions.jsonl');
    const rewrite = (from, to) => {
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
      fs.utimesSync(file, 1000, 1000);
      return carial(['show', corpus, 'e1']).stdout;
    };
    assert.match(rewrite('"input 1"', '"first 1"'), /first 1/);
    assert.match(rewrite('"first 1"', '"other 1"'), /other 1/);
  });

  it('sees a change in the settings, and in a file that an execution names', () => {
    const corpus = largeCorpus();
    const crashed = () => JSON.parse(carial(['report', corpus, '--format', 'json']).stdout).crashed;
    assert.equal(crashed(), 1);
    fs.writeFileSync(path.join(corpus, 'carial.json'), '{"capture": {"normalExitCodes": [0, 1]}}');
    assert.equal(crashed(), 0);

    const naming = largeCorpus([{ id: 'named', output: 'out.txt' }]);
    for (const text of ['before', 'after']) {
      fs.writeFileSync(path.join(naming, 'out.txt'), text);
      assert.match(carial(['show', naming, 'named']).stdout, new RegExp(text));
    }
  });

  it('survives a process that is killed while it fills the cache or writes a report', async () => {
    const corpus = largeCorpus();
    const out = path.join(folderWith(), 'report.json');
    const args = ['report', corpus, '--format', 'json'];
    const start = performance.now();
    const expected = carial(args).stdout;
    const whole = performance.now() - start;
    for (const share of [0.5, 0.6, 0.7, 0.8, 0.9, 1]) {
      process.env.CARIAL_CACHE = folderWith();
      const child = spawn(process.execPath, [CLI, ...args, '--out', out]);
      await Promise.all([once(child, 'close'), delay(share * whole).then(() => child.kill('SIGKILL'))]);
      if (fs.existsSync(out)) assert.equal(fs.readFileSync(out, 'utf8'), expected);
      assert.equal(carial(args).stdout, expected);
    }
  });
});
