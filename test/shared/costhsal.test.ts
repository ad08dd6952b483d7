import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ROOT, SHARED } from '../support/files';

describe('costhsal on the real corpora', () => {
  it('leaves 0.40 of the risk or less unseen, over three seeds', function () {
    this.timeout(600_000);
    const corpora = ['clean-css', 'js-beautify', 'marked', 'prettier'].map((name) =>
      path.join(SHARED, 'corpora', name),
    );
    const args = [path.join(SHARED, 'tools', 'score.mjs'), '--strategy', 'costhsal', '--seeds', '3', ...corpora];
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
    console.log(stdout);
    assert.ok(Number(/^all: risk left ([\d.]+)/m.exec(stdout)?.[1]) <= 0.4, stderr);
  });
});
