import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { assertRefused, carial, carialJson } from '../support/cli';
import { engineAt, fail, judge, plainRecords } from '../support/engine';
import { corpusWith, folderWith } from '../support/files';

describe('slips on the command line', () => {
  let corpus;
  beforeEach(async () => {
    corpus = corpusWith(plainRecords(4));
    judge(await engineAt(corpus), fail('e0', ['list not rendered']));
  });

  it('makes no symptom of a number or a shortened name, unless told to', () => {
    const apply = ['signature', corpus, 'list not', '--regex', 'output 2', '--apply'];
    assertRefused(carial(apply), /"list not rendered" is near.*--new/);
    assertRefused(carial(['judge', corpus, 'fail', 'e1', '--symptom', '1']), /There are: "list not rendered"/);
    assert.match(
      carial(['judge', corpus, 'fail', 'e1', '--symptom', 'list not rendred']).stderr,
      /is a new symptom. If "list not rendered" was meant/,
    );
    carial([...apply, '--new']);
    assert.deepEqual(
      carialJson(['symptom', 'list', corpus, '--json']).symptoms.map(({ name }) => name),
      ['list not rendered', 'list not rendred', 'list not'],
    );
  });

  it("names the id of an input's path", () => {
    assertRefused(carial(['show', corpus, 'inputs/e2']), /Was "e2" meant\?/);
  });

  it('writes a report under the ending of another format only with --format', () => {
    const out = path.join(folderWith(), 'report.PDF');
    assertRefused(carial(['report', corpus, '--out', out]), /cannot be written as \.PDF/);
    assert.ok(!fs.existsSync(out));
    assert.equal(carial(['report', corpus, '--out', out, '--format', 'html']).status, 0);
  });
});
