import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Screen } from '../../src/node/credentials/screen';
import { recordsIn, tryCapture } from '../support/capture';
import { copyOf, SHARED } from '../support/files';

describe('credentials in real corpora', () => {
  it('are seen in fewer than one document in 200 of each corpus', () => {
    const screen = new Screen();
    for (const kind of ['corpora', 'documents', 'structured', 'translations', 'classifiers']) {
      const entries = fs.readdirSync(path.join(SHARED, kind), { withFileTypes: true });
      for (const { name } of entries.filter((entry) => entry.isDirectory())) {
        const records = recordsIn(path.join(SHARED, kind, name));
        const alarms = records.filter((record) => screen.kindIn(record)).map(({ id }) => id);
        assert.ok(alarms.length <= records.length / 200, `${name}: ${alarms}`);
      }
    }
  });

  it('take nothing from a released capture, which is known as our own', () => {
    const corpus = copyOf(path.join(SHARED, 'released', '71b41c0', 'feed-converter'));
    const before = fs.readdirSync(corpus, { recursive: true });
    assert.match(tryCapture(corpus, '--again . --only-new').stdout, /Captured 300 executions.*no change/);
    assert.deepEqual(fs.readdirSync(corpus, { recursive: true }), before);
  });
});
