import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { countFunctions, countLines } from '../../src/core/coverage/coverage';
import { normalisePath } from '../../src/core/coverage/paths';
import { readCoverage } from '../../src/node/coverage/loader';
import { parseJUnit } from '../../src/node/import/junit-results';
import { SHARED } from '../support/files';

const FORMATS = path.join(SHARED, 'formats');
const PROJECT = path.join(FORMATS, 'v8', 'project');
const samples = Object.entries(JSON.parse(fs.readFileSync(path.join(FORMATS, 'expected.json'), 'utf8')));

describe("real tools' reports", () => {
  for (const [name, expected] of samples) {
    const file = path.join(FORMATS, name);
    const read = () => readCoverage(file, { map: [['/project', PROJECT]], root: PROJECT, byTest: true });

    it(name, async () => {
      if (expected.testcases) {
        const outcomes = { passed: 0, failure: 0, error: 0, skipped: 0 };
        for (const { outcome } of parseJUnit(file, fs.readFileSync(file, 'utf8'))) outcomes[outcome]++;
        assert.deepEqual(outcomes, expected.testcases);
      }
      if (expected.coveredLines === null) return assert.rejects(read(), { name: 'InputError' });

      const { format, files, hasFunctions, tests, warnings } = await read();
      assert.deepEqual(
        [format, countLines(files.values()), hasFunctions ? countFunctions(files.values()) : null, warnings],
        [expected.format, expected.coveredLines, expected.coveredFunctions, []],
      );
      for (const [url, lines] of Object.entries(expected.lines ?? {})) {
        const covered = files.get(normalisePath(url).replace('/project/', ''));
        assert.deepEqual(
          [...covered.lines.numbers].sort((a, b) => a - b),
          lines,
        );
      }
      // The default context, "", is no test.
      for (const [test, lines] of Object.entries(expected.coveredLinesByTest ?? expected.linesByContext ?? {})) {
        if (test) assert.equal(countLines(tests.get(test).values()), lines);
      }
    });
  }
});
