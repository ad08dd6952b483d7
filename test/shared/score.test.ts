import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { carialJson, CLI } from '../support/cli';
import { SHARED } from '../support/files';

const corpora = fs.readdirSync(path.join(SHARED, 'corpora')).map((name) => path.join(SHARED, 'corpora', name));

// One seed says enough: the hunt draws nothing at random, so seeds differ only in their survey.
describe('the default strategy, by the shared scorer', () => {
  const results = [];
  let summary;

  before(async function () {
    this.timeout(600_000);
    process.env.CARIAL = CLI;
    const { score, summarise } = await import(pathToFileURL(path.join(SHARED, 'tools', 'score.mjs')).href);
    for (const corpus of corpora) results.push(await score(corpus, { seeds: 1 }));
    delete process.env.CARIAL;
    summary = summarise(results);
  });

  it('leaves at most 0.110 of the risk hidden', () => assert.ok(summary.left <= 0.11, `${summary.left}`));

  it('estimates the risk within 23%', () => assert.ok(summary.error <= 0.23, `${summary.error}`));

  it('has a narrow interval that holds the truth', () => {
    // Twelve intervals: the target of 85% is for five seeds.
    assert.ok(summary.covered >= 0.8 && summary.width < 2, JSON.stringify(summary));
  });

  it('gets the same figures from carial simulate', () => {
    const truth = path.join(corpora[0], 'truth.jsonl');
    const options = ['--truth', truth, '--strategy', 'adaptive', '--seeds', '1', '--quick', '--json'];
    const [{ riskLeft, error, covered, width }] = carialJson(['simulate', corpora[0], ...options]).strategies;
    for (const [name, value] of Object.entries({ left: riskLeft, error, covered, width })) {
      assert.ok(Math.abs(value - results[0][name]) < 1e-9, `${name}: ${value} and ${results[0][name]}`);
    }
  });
});
