import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { parse } from 'csv-parse/sync';
import { Lexer, walkTokens } from 'marked';
import { assertRefused, carial, carialJson } from '../support/cli';
import { engineAt, fail, judge, pass, plainRecords } from '../support/engine';
import { corpusWith, folderWith, jsonLines } from '../support/files';
import { HOSTILE, hostileCorpus } from '../support/hostile';

const FORMATS = ['json', 'markdown', 'html', 'csv', 'sarif'];
const text = (corpus, format, ...args) =>
  carial(['report', corpus, '--format', format, ...args], { cwd: corpus }).stdout;

async function reviewedCorpus(extra = []) {
  const corpus = corpusWith([...plainRecords(40), ...extra]);
  const answerFor = ({ id }, i) =>
    i % 4 === 1 ? fail(id, ['common'], 'minor') : i === 2 ? fail(id, ['rare'], 'blocker') : pass(id);
  judge(await engineAt(corpus), ...plainRecords(40).map(answerFor).reverse());
  return corpus;
}

describe('carial report', () => {
  it('ranks regions by risk, with confirmed failures by cost and suspects by score', async () => {
    const { executions, reviewed, crashed, risk, regions } = carialJson([
      'report',
      await reviewedCorpus([{ id: 'x', exitCode: 1 }]),
      '--format',
      'json',
    ]);
    assert.deepEqual([executions, reviewed, crashed, Math.round(risk.estimate)], [41, 40, 1, 2600]);
    assert.deepEqual(
      regions.map((region) => [region.symptoms, Math.round(region.risk)]),
      [
        [['rare'], 1600],
        [['common'], 1000],
      ],
    );
    assert.deepEqual(regions[1].confirmed.slice(0, 4), ['e1', 'e5', 'e9', 'e13']);
    assert.deepEqual(regions[1].suspects[0], { file: 'a.js', line: 11, name: 'branch1', score: 1 });
  });

  it('names a place to start only where coverage singles one out', async () => {
    const corpus = corpusWith(plainRecords(80));
    const engine = await engineAt(corpus);
    judge(engine, ...plainRecords(80).map(({ id }) => (id === 'e1' ? fail(id, ['x']) : pass(id))));
    assert.match(text(corpus, 'markdown'), /singles out no place/);
    judge(engine, ...['e5', 'e9', 'e13'].map((id) => fail(id, ['x'])));
    assert.match(text(corpus, 'markdown'), /Start at branch1/);
  });

  it('groups regions that share a symptom or their suspects', async () => {
    const corpus = corpusWith(
      plainRecords(8).map((record, i) => ({ ...record, profile: { [`a.js:${i >> 1}:f`]: 1 } })),
    );
    judge(
      await engineAt(corpus),
      fail('e0', ['a'], 'blocker'),
      fail('e2', ['a', 'b'], 'critical'),
      fail('e4', ['c'], 'major'),
      fail('e5', ['d'], 'normal'),
      fail('e6', ['e'], 'minor'),
      ...['e1', 'e3', 'e7'].map(pass),
    );
    assert.deepEqual(
      carialJson(['report', corpus, '--format', 'json']).regions.map(({ related }) => related),
      [[1], [0], [3], [2], []],
    );
  });

  it("holds none of the executions' content unless asked, not even through a crash's message", async () => {
    const corpus = corpusWith([
      { id: 'a', inputText: 'private-input', outputText: 'private-output' },
      {
        id: 'b',
        inputText: 'private-crash',
        exitCode: 1,
        stderr: 'TypeError: cannot parse private-crash near "quoted"',
      },
    ]);
    judge(await engineAt(corpus), { ...fail('a', ['wrong']), note: 'private-note' });
    for (const format of FORMATS) {
      const plain = text(corpus, format, '--max-risk', '1');
      assert.match(plain, /exit code 1: TypeError: … \(as in b\)/);
      assert.doesNotMatch(plain, /private|quoted|parse/);
    }
    assert.match(
      text(corpus, 'markdown', '--include-content'),
      /private-crash[^]*private-input[^]*private-output[^]*private-note/,
    );
  });

  describe("with hostile users' text", () => {
    let corpus;
    before(async () => (corpus = await hostileCorpus()));

    it('writes no terminal escape in any format', () => {
      for (const format of FORMATS) assert.doesNotMatch(text(corpus, format, '--include-content'), /(?![\t\n])\p{Cc}/u);
    });

    it('writes Markdown with no markup but its own', () => {
      const kinds = new Set();
      walkTokens(Lexer.lex(text(corpus, 'markdown', '--include-content')), ({ type }) => void kinds.add(type));
      assert.deepEqual([...kinds].sort(), [
        'code',
        'escape',
        'heading',
        'paragraph',
        'space',
        'strong',
        'table',
        'text',
      ]);
    });

    it('writes CSV with no formula', () => {
      const rows = parse(text(corpus, 'csv'));
      assert.equal(rows.length, HOSTILE.length + 2);
      for (const cell of rows.flat()) assert.doesNotMatch(cell, /^[=+\-@\t]/);
    });

    it('writes SARIF that the official schema accepts, located at the suspects', () => {
      const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
      // The schema has a pattern that is not valid in Unicode mode.
      const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
      const log = JSON.parse(text(corpus, 'sarif'));
      assert.ok(validate(log), JSON.stringify(validate.errors));
      assert.equal(validate({ ...log, version: '2' }), false);
      assert.equal(log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri, 'src/a%20%3Cb%3E.js');
      assert.equal(log.runs[0].results.at(-1).locations[0].physicalLocation.artifactLocation.uri, 'executions.jsonl');
    });
  });

  it('takes the format from the file name, and leaves nothing behind when it cannot write', async () => {
    const [corpus, folder] = [await reviewedCorpus(), folderWith({ 'taken/file': '' })];
    assert.equal(carial(['report', corpus, '--out', path.join(folder, 'r.html')]).status, 0);
    assert.match(fs.readFileSync(path.join(folder, 'r.html'), 'utf8'), /^<!doctype html>/);
    assertRefused(carial(['report', corpus, '--out', path.join(folder, 'taken')]), /taken: cannot write/);
    assert.deepEqual(fs.readdirSync(folder).sort(), ['r.html', 'taken']);
    assertRefused(carial(['report', corpus, '--out', path.join(corpus, 'executions.jsonl')]), /part of the corpus/);
  });

  it('says who disagrees and how, without their notes', async () => {
    const corpus = corpusWith(plainRecords(3));
    judge(await engineAt(corpus, 'first'), { ...pass('e0'), note: 'private-note' });
    judge(await engineAt(corpus, 'second'), fail('e0', ['wrong'], 'major'));
    assert.match(text(corpus, 'markdown'), /\| e0 \| first: pass; second: wrong \(major\) \|/);
    assert.doesNotMatch(text(corpus, 'json'), /private/);
  });

  it('writes one region as a bug report', async () => {
    const { stdout } = carial(['report', await reviewedCorpus(), '--region', 'Common']);
    assert.match(stdout, /^## common\n[^]*e1, e5[^]*branch1/);
    assert.doesNotMatch(stdout, /rare/);
  });
});

describe('the gate', () => {
  const gate = (corpus, limit) => carial(['report', corpus, '--max-risk', limit]);

  it('is not passed by an unreviewed corpus, nor by a low estimate from few verdicts', async () => {
    const corpus = corpusWith(plainRecords(200));
    assert.equal(gate(corpus, '1000000').status, 1);
    judge(await engineAt(corpus), pass('e0'));
    const { estimate, high } = carialJson(['report', corpus, '--format', 'json']).risk;
    assert.equal(gate(corpus, `${(estimate + high) / 2}`).status, 1);
    assert.equal(gate(corpus, `${high + 1}`).status, 0);
  });

  it('fails when an accepted crash group grows', async () => {
    const corpus = await reviewedCorpus([{ id: 'x', timedOut: true }]);
    carial(['accept', corpus, '--crash', 'x', '--reason', 'huge input']);
    const slow = plainRecords(40).map(({ id }) => ({ id, timedOut: true }));
    fs.writeFileSync(path.join(corpus, 'executions.jsonl'), jsonLines([...slow, { id: 'x', timedOut: true }]));
    const { status, stderr } = gate(corpus, '3000');
    assert.match(stderr, /40 crashes not accepted, besides 1 accepted one: time-out/);
    assert.equal(status, 1);
  });

  it('is not flattered by a strategy that reads only the smallest outputs', () => {
    const large = (i) => ({
      id: `large${i}`,
      inputText: `<${i}>`,
      outputText: `{${i}}`,
      cost: 9000,
      profile: { [`b.js:${i % 9}:f`]: 1 },
    });
    const corpus = corpusWith([...plainRecords(300), ...Array.from({ length: 200 }, (_, i) => large(i))]);
    const input = plainRecords(300)
      .map(({ id }) => `${JSON.stringify(pass(id))}\n`)
      .join('');
    carial(['review', corpus, '--stdio', '--strategy', 'smallest-first'], { input });
    const { high } = carialJson(['report', corpus, '--format', 'json']).risk;
    assert.equal(gate(corpus, `${high + 1}`).status, 1);
  });

  it('fails on risk and crashes until they are accepted, which the report still shows', async () => {
    const corpus = await reviewedCorpus([{ id: 'x', timedOut: true }]);
    assert.match(
      gate(corpus, '1500').stderr,
      /as high as 2,600, above the limit of 1,500\n.*1 crash not accepted: time-out/,
    );
    carial(['accept', corpus, '--region', '1', '--reason', 'known and rare']);
    assert.equal(gate(corpus, '1500').status, 1);
    carial(['accept', corpus, '--crash', 'x', '--reason', 'huge input']);
    const { status, stdout } = gate(corpus, '1500');
    assert.equal(status, 0);
    assert.match(stdout, /huge input[^]*known and rare/);
    assert.match(carial(['undo', corpus]).stderr, /Took back the acceptance of "time-out"/);
    assert.equal(gate(corpus, '1500').status, 1);
  });
});
