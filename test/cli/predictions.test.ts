import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { holds, TICKETS } from '../support/classifier';
import { assertRefused, carial, carialJson, reviewOverStdio } from '../support/cli';
import { copyOf, folderWith, jsonLines, parseJsonLines, SAMPLE, truthOf } from '../support/files';

const truth = truthOf(TICKETS);
const readLines = (file: string) => parseJsonLines(fs.readFileSync(file, 'utf8'));

describe('a classifier on the command line', () => {
  it('is reviewed with an accuracy in every message, and then listed', async () => {
    const corpus = copyOf(TICKETS);
    const { offers, done, ids } = await reviewOverStdio(corpus, ['--budget', '20'], (id) => truth.get(id));
    assert.ok([...offers, done].every(({ accuracy }) => holds(accuracy, accuracy.estimate)));
    const failed = ids.filter((id) => truth.get(id).verdict === 'fail');
    const { rows } = carialJson(['predictions', corpus, '--only', 'fail', '--sort', 'id', '--json']);
    assert.deepEqual(
      rows.map(({ id }) => id),
      failed.sort(),
    );
    assert.match(
      carial(['predictions', corpus, '--sort', 'mark']).stdout,
      /^ticket-\d+ +\w+ +wrong: \w+ [^]*20 of 500 predictions/m,
    );
    assert.match(
      carial(['predictions', corpus, '--matrix']).stdout,
      /Confirmed[^]*Estimated[^]*\(1\) account +~\d+ .*90% interval/,
    );
  });

  it('is not taken to be accurate once it has been taught just the labels that were read', async () => {
    const corpus = copyOf(TICKETS);
    const { ids } = await reviewOverStdio(corpus, ['--budget', '60'], (id) => truth.get(id));
    const file = path.join(corpus, 'executions.jsonl');
    const taught = readLines(file).map((row) =>
      ids.includes(row.id) && truth.get(row.id).verdict === 'fail'
        ? { ...row, prediction: { label: truth.get(row.id).label } }
        : row,
    );
    fs.writeFileSync(file, jsonLines(taught));
    const right =
      taught.filter(({ id, prediction }) => prediction.label === truth.get(id).label).length / taught.length;
    const { accuracy } = carialJson(['report', corpus, '--format', 'json']);
    assert.ok(holds(accuracy, right), JSON.stringify({ accuracy, right }));
  });

  it('is labelled elsewhere, and gives training data', () => {
    const corpus = copyOf(TICKETS);
    const [subset, training] = ['subset.jsonl', 'more.jsonl'].map((name) => path.join(folderWith(), name));
    assert.equal(carial(['labels', 'export', corpus, '--strategy', 'dmos', '--size', '40', '--out', subset]).status, 0);
    const rows = readLines(subset).map((row) => ({ ...row, label: truth.get(row.id).label }));
    fs.writeFileSync(subset, jsonLines(rows));
    const { stdout, stderr } = carial(['labels', 'import', corpus, subset]);
    assert.match(stderr, /Imported 40 labels/);
    assert.match(stdout, /Estimated accuracy: [\d.]+% \(90% interval/);
    carial(['labels', 'training', corpus, '--out', training]);
    assert.deepEqual(
      readLines(training),
      rows.map(({ selection, ...item }) => item),
    );
  });

  it('refuses what does not apply', () => {
    assertRefused(carial(['predictions', SAMPLE]), /needs a classifier/);
    assertRefused(carial(['predictions', TICKETS, '--predicted', 'sales']), /unknown label "sales"/);
    assertRefused(
      carial(['labels', 'export', TICKETS, '--out', path.join(folderWith(), 'a.xlsx')]),
      /\.csv or \.jsonl/,
    );
  });

  it('ships a sample that its script rebuilds', () => {
    const folder = folderWith();
    execFileSync(process.execPath, [path.join(TICKETS, 'tools', 'rebuild.cjs'), folder]);
    for (const name of ['executions.jsonl', 'training.jsonl', 'truth.jsonl']) {
      assert.deepEqual(readLines(path.join(folder, name)), readLines(path.join(TICKETS, name)));
    }
  });
});
