import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { carial, carialJson } from '../support/cli';
import { copyOf, SHARED } from '../support/files';

const RELEASED = path.join(SHARED, 'released');
const foldersIn = (folder) =>
  fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
const jsonAt = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** What people put into a corpus, as a report gives it. Estimates may change between releases. */
const stored = ({ executions, reviewed, crashed, changed, regions, crashGroups, disagreements, method }) => ({
  ...{ executions, reviewed, crashed, changed, disagreements, reviewers: method.reviewers },
  regions: regions
    .map(({ symptoms, severity, status, accepted, confirmed, machineChecked }) =>
      JSON.stringify([symptoms, severity, status, accepted, confirmed, machineChecked]),
    )
    .sort(),
  crashes: crashGroups.flatMap(({ ids, accepted }) => ids.map((id) => `${id} ${accepted}`)).sort(),
});

for (const release of foldersIn(RELEASED)) {
  describe(`what ${release} stored`, () => {
    for (const name of foldersIn(path.join(RELEASED, release))) {
      const original = path.join(RELEASED, release, name);
      const reportOf = (folder) => carialJson(['report', folder, '--format', 'json']);

      it(`${name} opens with every verdict, symptom, acceptance and disagreement`, () => {
        assert.deepEqual(stored(reportOf(copyOf(original))), stored(jsonAt(`${original}.report.json`)));
      });

      it(`${name} has its sets`, () => {
        const sets = fs.readdirSync(path.join(original, 'sets'));
        assert.deepEqual(
          carialJson(['set', 'list', copyOf(original), '--json']).sets.map((set) => [`${set.name}.json`, set.members]),
          sets.map((file) => [file, jsonAt(path.join(original, 'sets', file)).members.length]),
        );
      });

      it(`${name} is the same after a new verdict is given and taken back`, () => {
        const folder = copyOf(original);
        const before = reportOf(folder);
        assert.equal(
          carial(['judge', folder, 'pass', before.regions[0].confirmed[0], '--reviewer', 'first']).status,
          0,
        );
        assert.equal(carial(['undo', folder, '--reviewer', 'first']).status, 0);
        assert.deepEqual(reportOf(folder), before);
      });
    }
  });
}
