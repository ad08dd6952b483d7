import assert from 'node:assert/strict';
import path from 'node:path';
import { assertRefused, carial } from '../support/cli';
import { copyOf, folderWith, ROOT } from '../support/files';

const CAUGHT_BY = {
  svm: { 'lost-batch': 'permute', 'unsigned-bias': 'reverse labels', 'drops-both': 'reduce margin' },
  network: { 'first-batch': 'permute', 'not-centred': 'additive', 'no-square-root': 'multiplicative' },
};

for (const [example, faults] of Object.entries(CAUGHT_BY)) {
  describe(`the example ${example}`, () => {
    let corpus: string;
    before(() => (corpus = copyOf(path.join(ROOT, 'examples', example))));

    it('passes its three relations', () => {
      const { status, stdout } = carial(['check', corpus]);
      assert.deepEqual([status, stdout.match(/^PASSED/gm).length], [0, 3]);
    });

    for (const [FAULT, relation] of Object.entries(faults)) {
      it(`is caught by ${relation} with the fault ${FAULT}`, () => {
        const { status, stdout } = carial(['check', corpus, relation, '--json'], { env: { ...process.env, FAULT } });
        assert.deepEqual([status, JSON.parse(stdout).checks[0].status], [1, 'failed']);
      });
    }
  });
}

describe('carial indicators', () => {
  const log = (last) => `{"weights":[0,0]}\n{"weights":[1,3]}\n{"weights":[1,${last}]}\n`;
  const cwd = folderWith({ a: log(4), b: log(4.0001), c: log(5), bad: log('null') });

  it('charts logs and compares them with the first', () => {
    const same = carial(['indicators', 'a', 'b'], { cwd });
    assert.match(same.stdout, /weights: mean of changes\n {2}a {2}█▁ {2}2 to 0\.5\n/);
    assert.equal(same.status, 0);
    const other = carial(['indicators', 'a', 'c'], { cwd });
    assert.match(other.stdout, /In c, weights: mean of changes at epoch 2 is 1 where 0\.5 was expected/);
    assert.equal(other.status, 1);
  });

  it('names the line at fault', () => assertRefused(carial(['indicators', 'bad'], { cwd }), /bad: .*line 3/));
});
