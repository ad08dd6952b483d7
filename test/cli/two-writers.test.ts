import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../src/core/base/collections';
import { asOnlyWriter, inTurn } from '../../src/node/store/claim';
import { captureWarnings } from '../../src/node/store/part-notes';
import { captureIn, inputsOf, recordsIn, tryCapture, until } from '../support/capture';
import { assertRefused, carial, CLI } from '../support/cli';
import { folderWith } from '../support/files';

/** Notes that it runs, and waits for as long as the file `hold` exists. */
const APP = `const fs = require('fs');
fs.writeFileSync('held-' + process.ppid, '');
while (fs.existsSync('hold')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
process.stdin.pipe(process.stdout);
`;
const INTO = '--out corpus --jobs 1 --preset none -- node app.cjs';

describe('two writers of one corpus', () => {
  let cwd: string;
  const at = (name: string) => path.join(cwd, name);
  const ids = () => recordsIn(at('corpus')).map(({ id }) => id);
  const release = () => fs.rmSync(at('hold'), { force: true });
  beforeEach(() => {
    const table = 'id,input,output\nrow,a,b\n';
    cwd = folderWith({ 'app.cjs': APP, hold: '', 't.csv': table, 'more/m.txt': 'm', ...inputsOf(...'abcdef') });
  });
  afterEach(release);

  /** Gives a capture once its program is running. */
  async function started(args: string) {
    let child;
    const ended = new Promise<{ status: number; stderr: string }>((resolve) => {
      child = execFile(process.execPath, [CLI, 'capture', ...args.split(' ')], { cwd }, (error, _, stderr) =>
        resolve({ status: error ? Number(error.code) : 0, stderr }),
      );
    });
    await until(() => fs.existsSync(at(`held-${child.pid}`)));
    return { child, ended };
  }

  it('refuses a capture, a shard or an import while a capture is under way', async () => {
    const { ended } = await started(`in ${INTO}`);
    const busy = /another capture or import is writing this corpus/;
    assertRefused(tryCapture(cwd, 'more --out corpus -- node -v'), busy);
    assertRefused(tryCapture(cwd, 'more --shard 1/2 --out corpus -- node -v'), busy);
    assertRefused(carial(['import', 't.csv', '--out', 'corpus', '--replace'], { cwd }), busy);
    release();
    assert.equal((await ended).status, 0);
    assert.equal(ids().length, 6);
  });

  it('runs different shards side by side, and refuses the same one or another split', async () => {
    const shards = [await started(`in --shard 1/2 ${INTO}`), await started(`in --shard 2/2 ${INTO}`)];
    for (const shard of ['1/2', '1/3'])
      assertRefused(tryCapture(cwd, `in --shard ${shard} --out corpus -- node -v`), /another capture/);
    release();
    for (const { ended } of shards) assert.equal((await ended).status, 0);
    assert.deepEqual([ids().length, await captureWarnings(at('corpus'))], [6, []]);
  });

  if (process.platform !== 'win32') {
    it('takes over from a capture that stands still, which then fails and changes nothing', async () => {
      const { child, ended } = await started(`in ${INTO}`);
      child.kill('SIGSTOP');
      release();
      try {
        captureIn(cwd, `more ${INTO}`);
      } finally {
        child.kill('SIGCONT');
      }
      assert.equal((await ended).status, 2);
      assert.deepEqual(ids(), ['m.txt']);
    });
  }

  it('lets exactly one in at a time, of many that start together', async () => {
    const corpus = folderWith();
    let inside = 0;
    async function work() {
      assert.equal(++inside, 1);
      await fs.promises.readdir(corpus);
      inside--;
    }
    await Promise.all(range(8).map(() => inTurn(corpus, {}, work)));
    await Promise.all(range(8).map(() => asOnlyWriter({ corpus }, work)));
    assert.deepEqual(fs.readdirSync(corpus), []);
  });
});
