import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { inShard } from '../../../src/core/base/shard';
import { checksApi } from '../../../src/node/engine/checks';
import { corpusApi } from '../../../src/node/engine/corpus';
import { editsApi } from '../../../src/node/engine/edits';
import { reviewApi } from '../../../src/node/engine/review';
import { resume, screenOf } from '../../../src/node/engine/snapshot';
import { engineAt, engineWith, fail, judge, pass, plainRecords, shownAfter } from '../../support/engine';
import { corpusWith, jsonLines } from '../../support/files';

const onShow = async (engine) => (await screenOf(engine)).id;
const answer = async (engine, answerFor = pass) =>
  reviewApi.answer(engine, { answer: answerFor(await onShow(engine)) });
const skip = (id) => ({ id, verdict: 'skip' });

/** Another engine, which has only the files and the position. */
async function reloaded(engine) {
  const fresh = await engineAt(engine.folder);
  await resume(fresh, (await screenOf(engine)).position);
  return fresh;
}

describe("a review's position", () => {
  it('gives the same screen after a reload, whatever was done before', async () => {
    const acts = {
      pass: (engine) => answer(engine),
      fail: (engine) => answer(engine, (id) => fail(id, ['a'])),
      skip: (engine) => answer(engine, skip),
      undo: (engine) => engine.reviewed.lastOwnEntry() && editsApi.undo(engine),
      more: async (engine) => reviewApi.moreLikeThis(engine, { id: await onShow(engine) }),
      choose: (engine) => reviewApi.continueReview(engine, { request: { kind: 'chosen', ids: ['e3', 'e4', 'e5'] } }),
      start: (engine) => reviewApi.continueReview(engine, {}),
    };
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...Object.keys(acts)), { maxLength: 10 }), async (names) => {
        const engine = await engineWith(plainRecords(40));
        await reviewApi.startReview(engine, { strategy: 'smallest-first' });
        for (const name of names) {
          await acts[name](engine);
          assert.equal(await onShow(await reloaded(engine)), await onShow(engine));
        }
      }),
      { seed: 13, numRuns: 40 },
    );
  });

  it('brings back the execution of an undo that was made elsewhere, and names it', async () => {
    const engine = await engineWith(plainRecords(9));
    await reviewApi.startReview(engine, { request: { kind: 'chosen', ids: ['e7'] } });
    await answer(engine);
    const { what, id } = editsApi.undo(await engineAt(engine.folder));
    assert.deepEqual([what, id], ['the pass of e7', 'e7']);
    engine.log.refresh();
    assert.deepEqual([await onShow(engine), await onShow(await reloaded(engine))], ['e7', 'e7']);
  });

  it('shows the execution of the skip that an undo names', async () => {
    const engine = await engineWith(plainRecords(9));
    judge(engine, pass('e7'));
    await reviewApi.startReview(engine, { request: { kind: 'chosen', ids: ['e7'] } });
    await answer(engine, skip);
    await answer(engine);
    for (let undos = 0; undos < 2; undos++)
      assert.equal(editsApi.undo(engine).id, await onShow(await reloaded(engine)));
    assert.equal(await onShow(engine), 'e7');
  });

  it('forgets a choice that followed from an answer that was taken back unseen', async () => {
    const engine = await engineWith(plainRecords(9));
    await reviewApi.startReview(engine, { strategy: 'smallest-first' });
    await answer(engine);
    assert.equal(await onShow(engine), 'e1');
    editsApi.undo(engine);
    assert.equal((await shownAfter(engine, 'continueReview', {})).offer.execution.id, 'e0');
  });

  it('keeps on show what another reviewer has judged meanwhile, and keeps both verdicts', async () => {
    const engine = await engineWith(plainRecords(9));
    await reviewApi.startReview(engine, {});
    const id = await onShow(engine);
    judge(await engineAt(engine.folder, 'other'), pass(id));
    engine.log.refresh();
    await answer(engine, (shown) => fail(shown, ['a']));
    assert.deepEqual(
      corpusApi.overview(engine).disagreements.map((one) => one.id),
      [id],
    );
  });

  it('keeps a split through a closed page and a run that only debugs', async () => {
    const engine = await engineWith(plainRecords(30));
    const splitOnNewPage = async (next) =>
      (await shownAfter(Object.assign(next, { review: undefined }), 'continueReview', {})).split;
    await reviewApi.startReview(engine, { split: '2/3' });
    assert.equal(await splitOnNewPage(engine), '2/3');
    await answer(engine, (id) => fail(id, ['a']));
    const terminal = await engineAt(engine.folder);
    await reviewApi.startReview(terminal, { request: { kind: 'debug' } });
    await answer(terminal, (id) => fail(id, ['a', 'b']));
    assert.equal(await splitOnNewPage(await engineAt(engine.folder)), '2/3');
    await reviewApi.startReview(engine, {});
    assert.equal(await splitOnNewPage(engine), undefined);
  });

  it('goes on through the failures of a region after a reload', async () => {
    const engine = await engineWith(plainRecords(9));
    judge(engine, fail('e1', ['a']), fail('e2', ['a']), pass('e3'));
    await reviewApi.startReview(engine, { request: { kind: 'debug' } });
    await answer(engine, skip);
    assert.equal(await onShow(await reloaded(engine)), 'e2');
  });

  it('keeps the part of a split for the next run, until a run is started without one', async () => {
    const engine = await engineWith(plainRecords(30));
    await reviewApi.startReview(engine, { split: '2/3', budget: '3' });
    await answer(engine);
    assert.equal(reviewApi.nextTurn(engine).done, 'budget');
    for (const next of [engine, await engineAt(engine.folder)]) {
      const { split, offer } = await shownAfter(next, 'continueReview', { budget: '9' });
      assert.equal(split, '2/3');
      assert.ok(inShard(offer.execution.id, { index: 2, count: 3 }));
    }
    await reviewApi.startReview(engine, {});
    await answer(engine);
    assert.equal((await shownAfter(await engineAt(engine.folder), 'continueReview', {})).split, undefined);
  });

  it("takes up a check's new violations when the review is started again", async () => {
    const records = plainRecords(20).with(17, { id: 'e17', inputText: 'x', outputText: 'undefined' });
    const engine = await engineWith(records, { checks: [{ kind: 'signature', name: 'a', regex: 'undefined' }] });
    assert.equal((await shownAfter(engine, 'startReview', { strategy: 'smallest-first' })).offer.execution.id, 'e0');
    await checksApi.runChecks(engine, {});
    assert.equal((await shownAfter(engine, 'continueReview', {})).offer.execution.id, 'e17');
  });

  it('shows a crash even where every execution crashed', async () => {
    const engine = await engineWith([{ id: 'a', exitCode: 1 }]);
    await reviewApi.continueReview(engine, { request: { kind: 'chosen', ids: ['a'] } });
    assert.equal(await onShow(await reloaded(engine)), 'a');
  });

  it('drops a request for an execution that has left the corpus', async () => {
    const folder = corpusWith(plainRecords(5));
    const engine = await engineAt(folder);
    await reviewApi.startReview(engine, { strategy: 'smallest-first', request: { kind: 'chosen', ids: ['e4'] } });
    fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(plainRecords(3)));
    assert.equal(await onShow(await reloaded(engine)), 'e0');
  });
});

describe('an overview', () => {
  it('counts the entries that revise earlier figures, and no first verdict', async () => {
    const engine = await engineWith(plainRecords(5));
    const acts = [
      () => judge(engine, fail('e0', ['a'])),
      () => editsApi.setSeverity(engine, { symptom: 'a', severity: 'blocker' }),
      () => judge(engine, pass('e0')),
    ];
    assert.deepEqual(
      acts.map((act) => (act(), corpusApi.overview(engine).edits)),
      [0, 1, 2],
    );
  });
});
