import fc from 'fast-check';
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { setSeverity } from '../../../src/core/review/log/symptom-edits';
import { editsApi } from '../../../src/node/engine/edits';
import { FolderLog } from '../../../src/node/store/folder-log';
import { githubToken } from '../../support/credentials';
import { engineAt, fail, judge, pass, plainRecords, play, startReview } from '../../support/engine';
import { corpusWith, parseJsonLines } from '../../support/files';

const logOf = (folder) => path.join(folder, 'reviews', 'tester.jsonl');
const standing = ({ reviewed, corpus }) =>
  Object.fromEntries(
    [...reviewed.state.verdicts.values()].map(({ index, symptoms }) => [corpus.executions[index].id, symptoms.join()]),
  );

describe('the review log', () => {
  it('records what was seen, by whom, how long it took and how it was chosen', async () => {
    const folder = corpusWith(plainRecords(1));
    const session = await startReview(await engineAt(folder), { run: 'r', strategy: 'random' });
    session.answer(fail('e0', [' wrong  date '], 'MAJOR'), 1234.4);
    const [{ entry, at, corpus, census, ...logged }] = parseJsonLines(fs.readFileSync(logOf(folder), 'utf8'));
    const sha256 = (text) => createHash('sha256').update(text).digest('hex');
    assert.ok(entry && Date.parse(at));
    assert.match(`${corpus} ${census.tokens}`, /^1-\w+ \w{6}$/);
    assert.deepEqual(logged, {
      ...{
        version: 1,
        reviewer: 'tester',
        kind: 'verdict',
        id: 'e0',
        inputHash: sha256('input 0'),
        outputHash: sha256('output 0'),
      },
      ...{ verdict: 'fail', symptoms: ['wrong date'], severity: 'major', ms: 1234, run: 'r' },
      ...{ selection: { strategy: 'random', move: 'random', probability: 1 }, setup: { seed: 1 } },
    });
  });

  it('holds no credential that a reviewer typed, or that an id has', async () => {
    const token = githubToken('log');
    const folder = corpusWith([{ id: `/feed?key=${token}`, inputText: 'in', outputText: 'out' }]);
    const engine = await engineAt(folder);
    judge(engine, { ...fail(`/feed?key=${token}`, [`shows ${token}`]), note: `It leaks ${token}` });
    editsApi.accept(engine, {
      symptoms: engine.reviewed.state.verdicts.get(0).symptoms,
      reason: `${token} is revoked`,
    });
    assert.ok(!fs.readFileSync(logOf(folder), 'utf8').includes(token));
    assert.match((await engineAt(folder)).reviewed.state.verdicts.get(0).entry.note, /^It leaks /);
  });

  it('counts no entry of an action that was cut short, wherever the cut falls', async () => {
    const folder = corpusWith(plainRecords(4));
    const engine = await engineAt(folder);
    judge(engine, pass('e0'));
    const { size } = fs.statSync(logOf(folder));
    editsApi.judge(engine, { ids: ['e1', 'e2', 'e3'], answer: { verdict: 'pass' } });
    const whole = fs.readFileSync(logOf(folder));
    for (let end = size; end < whole.length - 1; end += 37) {
      fs.writeFileSync(logOf(folder), whole.subarray(0, end));
      assert.deepEqual(Object.keys(standing(await engineAt(folder))), ['e0']);
    }
  });

  describe('of one reviewer on two branches', () => {
    async function merged(onFirst, onSecond) {
      const [first, second] = [corpusWith(plainRecords(2)), corpusWith(plainRecords(2))];
      await onFirst(await engineAt(first));
      await setTimeout(5);
      await onSecond(await engineAt(second));
      fs.appendFileSync(logOf(first), fs.readFileSync(logOf(second)));
      return engineAt(first);
    }
    const blocker = (engine) => judge(engine, fail('e0', ['data is lost'], 'blocker'));

    for (const [how, passIt] of [
      ['by its id', (engine) => judge(engine, pass('e0'))],
      ['in a review', async (engine) => play(await startReview(engine, { run: 'r' }))],
      ['to settle it', (engine) => editsApi.judge(engine, { ids: ['e0'], answer: { verdict: 'pass' }, settles: true })],
    ]) {
      it(`keeps a failure that a later pass ${how} never saw, as a disagreement`, async () => {
        const engine = await merged(blocker, passIt);
        assert.equal(standing(engine).e0, 'data is lost');
        assert.equal(engine.reviewed.state.disagreements().length, 1);
        judge(engine, pass('e0'));
        assert.deepEqual([standing(engine).e0, engine.reviewed.state.disagreements()], ['', []]);
      });
    }

    it('keeps the severity of a failure that a later change of severity never saw', async () => {
      const { reviewed } = await merged(blocker, (engine) => {
        judge(engine, fail('e1', ['data is lost'], 'minor'));
        setSeverity(engine.reviewed, 'data is lost', 'trivial');
      });
      assert.deepEqual(
        reviewed.state.verdictList.map(({ severity }) => severity),
        ['blocker', 'trivial'],
      );
    });
  });

  it('only ever grows, and reopens to what any verdicts and undos add up to', async () => {
    const act = fc.oneof(
      fc.constant('undo'),
      fc.tuple(fc.constantFrom('e0', 'e1', 'e2'), fc.constantFrom('', 'a', 'b')),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(act, { minLength: 1, maxLength: 12 }), async (acts) => {
        const folder = corpusWith(plainRecords(3));
        const engine = await engineAt(folder);
        const kept = [];
        let written = '';
        for (const one of [['e0', ''], ...acts]) {
          if (one !== 'undo') {
            judge(engine, one[1] ? fail(one[0], [one[1]]) : pass(one[0]));
            kept.push(one);
          } else if (kept.pop()) engine.reviewed.undo();
          const now = fs.readFileSync(logOf(folder), 'utf8');
          assert.ok(now.startsWith(written));
          written = now;
          assert.deepEqual(standing(engine), Object.fromEntries(kept));
        }
        assert.deepEqual(standing(await engineAt(folder)), Object.fromEntries(kept));
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('reports a last line torn anywhere, and loses nothing else', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 2, max: 250 }), async (cut) => {
        const folder = corpusWith(plainRecords(3));
        judge(await engineAt(folder), pass('e0'), fail('e1', ['é'.repeat(40)]));
        fs.truncateSync(logOf(folder), fs.statSync(logOf(folder)).size - cut);
        judge(await engineAt(folder), pass('e2'));
        const reopened = await engineAt(folder);
        assert.deepEqual(standing(reopened), { e0: '', e2: '' });
        assert.match(reopened.log.warnings.join(), /tester\.jsonl:2: a torn/);
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  it('is followed to the same entries however its bytes arrive, among lines that are not JSON', async () => {
    const folder = corpusWith(plainRecords(3));
    judge(await engineAt(folder), pass('e0'), fail('e1', ['é😀']), pass('e2'));
    const lines = fs.readFileSync(logOf(folder), 'utf8').trim().split('\n');
    const between = fc.constantFrom('\n', '\r\n', '\n\n', '\n=======\n', '\n{"version":1,"ent\n');
    const property = fc.property(between, fc.integer({ min: 20, max: 400 }), (gap, size) => {
      const bytes = Buffer.from(lines.join(gap));
      fs.writeFileSync(logOf(folder), '');
      const log = new FolderLog(path.dirname(logOf(folder)), 'other');
      for (let at = 0; at < bytes.length; at += size) {
        fs.appendFileSync(logOf(folder), bytes.subarray(at, at + size));
        log.refresh();
      }
      assert.deepEqual(
        log.entries.map(({ place, ...entry }) => entry),
        lines.map((line) => JSON.parse(line)),
      );
      assert.equal(log.warnings.length, gap.trim() ? 2 : 0);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('follows another process, and a file that a checkout rewrote', async () => {
    const folder = corpusWith(plainRecords(3));
    const [one, other] = [await engineAt(folder), await engineAt(folder)];
    judge(one, pass('e0'));
    const early = fs.readFileSync(logOf(folder));
    judge(other, pass('e1'));
    judge(one, pass('e2'));
    assert.deepEqual(standing(one), { e0: '', e1: '', e2: '' });
    fs.writeFileSync(logOf(folder), early);
    one.log.refresh();
    assert.deepEqual(standing(one), { e0: '' });
  });

  it('refuses a newer format and leaves it untouched', async () => {
    const folder = corpusWith(plainRecords(1));
    fs.mkdirSync(path.dirname(logOf(folder)));
    fs.writeFileSync(logOf(folder), '{"version":2}\n');
    await assert.rejects(engineAt(folder), /tester\.jsonl:1: a newer CARIAL wrote this log/);
    assert.equal(fs.readFileSync(logOf(folder), 'utf8'), '{"version":2}\n');
  });

  it('names the entry whose severity the settings no longer have', async () => {
    const folder = corpusWith(plainRecords(2));
    judge(await engineAt(folder), pass('e0'), fail('e1', ['a'], 'major'));
    fs.writeFileSync(path.join(folder, 'carial.json'), '{"severities": [{"name": "bad", "loss": 1}]}');
    await assert.rejects(
      async () => (await engineAt(folder)).reviewed.state,
      /tester\.jsonl:2: unknown severity "major"/,
    );
  });
});
