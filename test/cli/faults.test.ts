import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import pMap from 'p-map';
import { range } from '../../src/core/base/collections';
import { drawBelow, seededRandom } from '../../src/core/base/random';
import { capture } from '../../src/node/capture/capture';
import { importCorpus } from '../../src/node/import';
import { captureWarnings } from '../../src/node/store/part-notes';
import { inputsOf } from '../support/capture';
import { assertRefused, carial } from '../support/cli';
import { engineAt, judge, pass } from '../support/engine';
import { inReadOnly, killedAt, visibleFiles, withSmallDisk } from '../support/faults';
import { copyOf, folderWith } from '../support/files';

/** Raise it to try every step. */
const KILLS = Number(process.env.CARIAL_TEST_KILLS ?? 4);
const CAPTURE = ['capture', 'in', '--out', 'corpus', '--jobs', '1', '--', 'tr', 'b', 'B'];
const IMPORT = ['import', 'table.csv', '--out', 'corpus', '--replace'];
const EXPORT = ['report', 'corpus', '--format', 'json', '--out', 'corpus/report.json'];

const corpusIn = (cwd: string) => path.join(cwd, 'corpus');
const captureWith = (from: string, ...command: string[]) =>
  capture({ corpus: 'corpus', from, settings: { inputs: ['in'], command } });

/** A captured corpus with one verdict. Each of the commands above would change it. */
async function project(length = 1, cwd = folderWith()) {
  const [a, b, c] = [...'abc'].map((letter) => letter.repeat(length));
  const table = `id,input,output\n0.txt,${a},${a}\n1.txt,${b},new\n2.txt,${c},${c}\n`;
  copyOf(folderWith({ ...inputsOf(a, b, c), 'table.csv': table, 'corpus/report.json': 'old' }), cwd);
  await captureWith(cwd, 'cat');
  judge(await engineAt(corpusIn(cwd)), pass('0.txt'));
  return cwd;
}

/** Kills the command at seeded steps, one in each stretch of its writing, and hands each wreck to `mend`. */
async function killAnywhere(args: string[], mend: (cwd: string, isMixed: boolean) => Promise<unknown>) {
  const original = await project();
  const finished = copyOf(original);
  const { steps } = await killedAt(undefined, args, finished);
  const [before, after] = [original, finished].map((cwd) => visibleFiles(corpusIn(cwd)));
  assert.notDeepEqual(before, after);
  const random = seededRandom(1);
  const kills = Math.min(KILLS, steps);
  const chosen = range(kills).map((i) => 1 + Math.floor((i * steps + drawBelow(random, steps)) / kills));

  async function killAt(step: number) {
    const cwd = copyOf(original);
    assert.ok(Number.isNaN((await killedAt(step, args, cwd)).steps), `step ${step} was never reached`);
    const left = Object.entries(visibleFiles(corpusIn(cwd))).filter(([name]) => !/\.tmp-\w+$/.test(name));
    for (const name in before)
      assert.ok(
        left.some(([other]) => other === name),
        `step ${step}: ${name} is lost`,
      );
    for (const [name, text] of left) assert.ok([before[name], after[name]].includes(text), `step ${step}: ${name}`);
    await mend(
      cwd,
      [before, after].every((whole) => left.some(([name, text]) => whole[name] !== text)),
    );
    assert.equal((await engineAt(corpusIn(cwd))).reviewed.state.verdicts.size, 1);
    assert.deepEqual(
      fs.readdirSync(corpusIn(cwd)).filter((name) => /^\.(carial-|import)/.test(name)),
      [],
    );
    if (args !== EXPORT) assert.equal(visibleFiles(corpusIn(cwd))['executions.jsonl'], after['executions.jsonl']);
  }
  await pMap(chosen, killAt, { concurrency: 2 });
}

if (process.platform !== 'win32') {
  describe('after kill -9 at any step, every file is whole and no verdict is lost', () => {
    it('in a capture, which resumes', () =>
      killAnywhere(CAPTURE, async (cwd, isMixed) => {
        if (isMixed) assert.match((await captureWarnings(corpusIn(cwd))).join(), /Run that capture again/);
        await captureWith(cwd, 'tr', 'b', 'B');
        assert.deepEqual(await captureWarnings(corpusIn(cwd)), []);
      }));

    it('in an import, whose leftovers the next one removes', () =>
      killAnywhere(IMPORT, (cwd) =>
        importCorpus({ table: path.join(cwd, 'table.csv'), out: corpusIn(cwd), replace: true }),
      ));

    it('in the export of a report', () => killAnywhere(EXPORT, async (_, isMixed) => assert.ok(!isMixed)));
  });

  describe('a full disk', () => {
    it('leaves the corpus as it was, and the same command works once there is room', () =>
      withSmallDisk(async ({ folder, whileFull }) => {
        await project(20_000, folder);
        const before = visibleFiles(corpusIn(folder));
        // The second capture has room for its journal, and none for the corpus.
        for (const [args, kilobytes] of [
          [CAPTURE, 48],
          [CAPTURE, 160],
          [IMPORT, 48],
          [EXPORT, 0],
        ] as const) {
          assertRefused(whileFull(args, kilobytes), /free some space and try again|raise the limit on file size/);
          assert.deepEqual(visibleFiles(corpusIn(folder)), before);
        }
        assert.match(carial(CAPTURE, { cwd: folder }).stdout, /Captured 3 executions.* 1 changed/);
      }));
  });

  describe('a read-only folder', () => {
    it('can be reported on, and whatever would write there says what to do', async () => {
      const cwd = await project();
      const before = visibleFiles(corpusIn(cwd));
      assert.equal(JSON.parse(inReadOnly(cwd, ['report', 'corpus', '--format', 'json']).stdout).executions, 3);
      for (const args of [CAPTURE, IMPORT, EXPORT]) {
        assertRefused(inReadOnly(cwd, args), /corpus.*: permission is denied; change the permissions/);
      }
      assertRefused(inReadOnly(cwd, ['judge', 'corpus', 'pass', '1.txt']), /permission is denied.*--reviews/);
      assert.deepEqual(visibleFiles(corpusIn(cwd)), before);
    });
  });

  describe('a history that cannot be written', () => {
    it('leaves the settings of the capture before', async () => {
      const cwd = await project();
      // A link to nowhere reads as no history, and cannot be made a folder.
      fs.symlinkSync('absent/history', path.join(corpusIn(cwd), 'history'));
      const settings = () => fs.readFileSync(path.join(corpusIn(cwd), 'carial.json'), 'utf8');
      const before = settings();
      assertRefused(carial(CAPTURE, { cwd }), /corpus.history.capture-1.*cannot write/);
      assert.deepEqual([settings(), await captureWarnings(corpusIn(cwd))], [before, []]);
    });
  });

  describe("a newer version's log", () => {
    it('stops a verdict, and is left as it was, even if its last line has no end', async () => {
      const cwd = await project();
      fs.appendFileSync(path.join(corpusIn(cwd), 'reviews', 'tester.jsonl'), '{"version":2,"kind":"other"}');
      const before = visibleFiles(corpusIn(cwd));
      const result = carial(['judge', 'corpus', 'pass', '1.txt', '--reviewer', 'tester'], { cwd });
      assertRefused(result, /tester.jsonl:2: a newer CARIAL wrote this log \(format 2\). Upgrade/);
      assert.deepEqual(visibleFiles(corpusIn(cwd)), before);
    });
  });
}
