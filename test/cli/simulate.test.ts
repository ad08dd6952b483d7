import assert from 'node:assert/strict';
import { XMLValidator } from 'fast-xml-parser';
import fs from 'node:fs';
import path from 'node:path';
import { assertRefused, carial, carialJson } from '../support/cli';
import { fail, pass, plainRecords } from '../support/engine';
import { corpusWith, folderWith, jsonLines, ROOT, SAMPLE } from '../support/files';

const withTruth = (corpus: string, ...args: string[]) => [
  'simulate',
  corpus,
  '--truth',
  path.join(corpus, 'truth.jsonl'),
  ...args,
];

describe('carial simulate', () => {
  it('compares every strategy that suits a program, and draws both questions', () => {
    const out = path.join(folderWith(), 'charts');
    const { status, stdout } = carial(withTruth(SAMPLE, '--seeds', '3', '--out', out));
    assert.equal(status, 0);
    assert.match(stdout, /^adaptive +0\.\d{3} +\d\.\d{3}/m);
    for (const chart of ['estimate-error.svg', 'remaining-risk.svg']) {
      const svg = fs.readFileSync(path.join(out, chart), 'utf8');
      assert.equal(XMLValidator.validate(svg), true);
      assert.doesNotMatch(svg, /NaN|undefined/);
    }
    const { strategies } = JSON.parse(fs.readFileSync(path.join(out, 'simulation.json'), 'utf8'));
    const { adaptive, random, ...others } = Object.fromEntries(strategies.map((result) => [result.name, result]));
    assert.deepEqual(Object.keys(others).sort(), ['costhsal', 'smallest-first']);
    assert.ok(adaptive.riskLeft < random.riskLeft && adaptive.error < random.error);
    assert.deepEqual(
      adaptive.debugging.map(({ budget, lambda }) => `${budget} ${lambda}`),
      ['0.05 3', '0.05 10', '0.1 3', '0.1 10', '0.15 3', '0.15 10'],
    );
  });

  it("gives a classifier's failures found and accuracy error against picks", () => {
    const out = folderWith();
    const corpus = path.join(ROOT, 'sample-corpora', 'ticket-router');
    const { trueAccuracy, strategies } = carialJson(
      withTruth(corpus, '--seeds', '1', '--json', '--noisy', '--out', out),
    );
    assert.ok(trueAccuracy > 0.5 && trueAccuracy < 1);
    const { confidence, random } = Object.fromEntries(strategies.map((result) => [result.name, result]));
    assert.ok(confidence.failuresFound.at(-1) > random.failuresFound.at(-1));
    for (const { accuracyError, reviews } of [confidence, random]) assert.equal(accuracyError.length, reviews.length);
    assert.match(fs.readFileSync(path.join(out, 'accuracy-error.svg'), 'utf8'), />Picks</);
  });

  it('refuses a truth file that is incomplete, or that names what the corpus lacks', () => {
    const corpus = corpusWith(plainRecords(3));
    const run = (answers: object[], ...args: string[]) => {
      fs.writeFileSync(path.join(corpus, 'truth.jsonl'), jsonLines(answers));
      return carial(withTruth(corpus, ...args));
    };
    assertRefused(run([pass('e0'), pass('e2')]), /truth\.jsonl: it has no pass or fail for 1 execution, such as "e1"/);
    assertRefused(run([pass('e0'), pass('e9')]), /truth\.jsonl:2: no execution .* "e9"/);
    assertRefused(run([fail('e0', ['a'], 'awful')]), /truth\.jsonl:1: unknown severity "awful"/);
    const whole = ['e0', 'e1', 'e2'].map(pass);
    assertRefused(run(whole, '--strategy', 'best'), /unknown strategy "best"/);
    assertRefused(run(whole, '--strategy', 'random,confidence'), /"confidence" cannot be used/);
    assertRefused(run(whole, '--seeds', '0'), /from 1 to/);
  });
});
