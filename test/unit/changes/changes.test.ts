import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { offerScreen } from '../../../src/cli/review/screen';
import { traitsOfChange } from '../../../src/core/review/changes/kind-of-change';
import { applySignature } from '../../../src/core/review/log/symptom-edits';
import { openLocalEngine } from '../../../src/node/engine';
import { changesApi } from '../../../src/node/engine/changes';
import { corpusApi } from '../../../src/node/engine/corpus';
import { reportOf } from '../../../src/node/engine/report';
import { reviewApi } from '../../../src/node/engine/review';
import { setsApi } from '../../../src/node/engine/sets';
import { signaturesApi } from '../../../src/node/engine/signatures';
import { engineAt, fail, judge, pass, shownAfter, startReview } from '../../support/engine';
import { corpusWith, jsonLines, parseJsonLines } from '../../support/files';
import { forAll, textOf } from '../../support/property';

const records = (outputs) => Object.entries(outputs).map(([id, outputText]) => ({ id, inputText: id, outputText }));

function captureAgain(folder, next) {
  const file = path.join(folder, 'executions.jsonl');
  const replaced = parseJsonLines(fs.readFileSync(file, 'utf8')).filter(
    (old) => !next.some((one) => JSON.stringify(one) === JSON.stringify(old)),
  );
  fs.mkdirSync(path.join(folder, 'history'), { recursive: true });
  const number = fs.readdirSync(path.join(folder, 'history')).length + 1;
  fs.writeFileSync(path.join(folder, 'history', `capture-${number}.jsonl`), jsonLines(replaced));
  fs.writeFileSync(file, jsonLines(next));
  return engineAt(folder);
}

const BROKEN = { a: 'href="/one"', b: 'href="/two"', c: 'href="/three"', d: 'plain', e: 'Title' };
const MENDED = { ...BROKEN, a: 'href="http://x.org/one"', b: 'href="http://y.net/two"', c: 'href="http://z.io/three"' };
const regions = (engine) => corpusApi.overview(engine).regions.map((r) => [r.status, r.confirmedCount, r.changedCount]);

async function reviewedCorpus(settings?) {
  const folder = corpusWith(records(BROKEN), settings);
  judge(await engineAt(folder), fail('a', ['relative'], 'major'), fail('b', ['relative']), pass('d'), pass('e'));
  return folder;
}

describe('the kind of a change', () => {
  it('does not depend on the unchanged lines around it, and only no change has none', () => {
    const text = textOf(...'ab ,\n😀😁');
    forAll(text, text, text, (around, before, after) => {
      const within = (lines) => traitsOfChange(...[before, after].map((one) => `${lines}\n(\n${one}\n)\n${lines}`));
      assert.deepEqual(within(around), within(''));
      assert.equal(traitsOfChange(before, after).size === 0, before === after);
    });
  });
});

describe('a new capture', () => {
  it('takes a region from open to fixed to regressed', async () => {
    const folder = await reviewedCorpus();
    const mended = await captureAgain(folder, records(MENDED));
    assert.deepEqual(regions(mended), [['open', 0, 2]]);
    assert.equal(corpusApi.overview(mended).reviewed, 2);
    assert.ok(corpusApi.overview(mended).risk.estimate >= (2 * 16_000) / 5, 'an unread change is no fix');

    const { offer } = await shownAfter(mended, 'startReview', { run: 'r' });
    assert.deepEqual([offer.execution.id, offer.comparison.output.text], ['a', BROKEN.a]);
    assert.deepEqual(offer.highlights, []);
    reviewApi.answer(mended, { answer: pass('a') });
    reviewApi.answer(mended, { answer: pass('b') });
    await changesApi.judgeChanges(mended, { id: 'c', answer: { verdict: 'pass' } });
    assert.deepEqual(regions(mended), [['fixed', 0, 0]]);
    const { risk, riskBefore } = await changesApi.riskChange(mended);
    assert.equal(risk.high, 0);
    assert.ok(riskBefore.estimate >= (2 * 16_000) / 5);

    const broken = await captureAgain(folder, records(BROKEN));
    assert.deepEqual(regions(broken), [['regressed', 2, 0]]);
    judge(broken, fail('a', ['relative']), fail('b', ['relative']));
    assert.deepEqual(regions(broken), [['regressed', 2, 0]], 'a second look does not end a regression');
  });

  it('does not call a region fixed whose failures have gained a symptom', async () => {
    const engine = await captureAgain(await reviewedCorpus(), records(MENDED));
    judge(engine, pass('a'), fail('b', ['relative', 'garbled']));
    assert.deepEqual(regions(engine), [['open', 1, 0]]);
  });

  it("does not let one symptom's signature clear a changed failure of another", async () => {
    const engine = await captureAgain(await reviewedCorpus(), records(MENDED));
    applySignature(engine.reviewed, { symptom: 'plain http', description: '', matches: [0, 1, 2] });
    assert.deepEqual(corpusApi.regionMembers(engine, { symptoms: ['relative'] }).changed, ['a', 'b']);
  });

  it('follows a failure that was renamed and changed at once', async () => {
    const [a, ...rest] = records(MENDED);
    const engine = await captureAgain(await reviewedCorpus(), [{ ...a, id: 'moved' }, ...rest]);
    await reviewApi.startReview(engine, { run: 'r' });
    const { offer } = await shownAfter(engine, 'continueReview', { request: { kind: 'changes', id: 'moved' } });
    assert.deepEqual([offer.execution.id, offer.comparison.output.text], ['moved', BROKEN.a]);
  });

  it('gives the risk that there was before, through noise and a refreshed signature', async () => {
    const stamped = (outputs, time) => records(outputs).map((one) => ({ ...one, outputText: one.outputText + time }));
    const folder = corpusWith(stamped(BROKEN, '10:00'), { masks: ['\\d+:\\d+'] });
    const first = await engineAt(folder);
    judge(first, fail('a', ['relative'], 'major'), pass('d'), pass('e'));
    applySignature(first.reviewed, { symptom: 'relative', description: '', matches: [0, 1, 2] });
    await captureAgain(folder, stamped(BROKEN, '11:00'));
    const mended = await captureAgain(folder, stamped(MENDED, '12:00'));
    applySignature(mended.reviewed, { symptom: 'relative', description: '', matches: [] });
    assert.equal(Math.round((await changesApi.riskChange(mended)).riskBefore.low), (3 * 16_000) / 5);
  });

  it('counts a signature that came after the capture on both sides, old outputs included', async () => {
    const listed = { f: '- one', g: '- two', h: '- three' };
    const folder = corpusWith(records({ ...BROKEN, ...listed }));
    judge(await engineAt(folder), ...[...'abcde'].map(pass), fail('f', ['list'], 'major'));
    const mended = await captureAgain(folder, records({ ...BROKEN, ...listed, h: 'three' }));
    await signaturesApi.applySignature(mended, { symptom: 'list', signature: { on: 'output', regex: '^- ' } });
    const { risk, riskBefore } = await changesApi.riskChange(await engineAt(folder));
    assert.deepEqual([riskBefore.low, risk.low].map(Math.round), [(3 * 16_000) / 8, (2 * 16_000) / 8]);
  });

  it('fails the gate while outputs that passed have changed unread', async () => {
    const outputs = (text) => records(Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`e${i}`, text(i)])));
    const folder = corpusWith(outputs((i) => `total ${i}`));
    const gate = async (engine) => (await reportOf(engine, { maxRisk: 600 })).gate.reasons.join();
    const first = await engineAt(folder);
    judge(first, ...Array.from({ length: 54 }, (_, i) => pass(`e${i}`)));
    assert.equal(await gate(first), '');
    const engine = await captureAgain(
      folder,
      outputs((i) => (i < 5 ? 'NaN' : `total ${i}`)),
    );
    assert.match(await gate(engine), /5 changed or new executions/);
    await changesApi.judgeChanges(engine, { id: 'e0', answer: { verdict: 'pass' } });
    judge(engine, ...['e1', 'e2', 'e3', 'e4'].map(pass));
    assert.equal(await gate(engine), '');
  });

  it('widens the interval of the report, and of the review, until changed passes are read', async () => {
    const outputs = (text) => records(Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`e${i}`, text(i)])));
    const folder = corpusWith(outputs((i) => `total ${i}`));
    judge(await engineAt(folder), ...Array.from({ length: 54 }, (_, i) => pass(`e${i}`)));
    const engine = await captureAgain(
      folder,
      outputs((i) => (i < 10 ? 'NaN' : `total ${i}`)),
    );
    const { risk, gate } = await reportOf(engine, { maxRisk: 0 });
    const ifAllFail = (10 * 8000) / 60;
    assert.ok(risk.high >= ifAllFail && risk.estimate < ifAllFail / 2, JSON.stringify(risk));
    assert.equal(gate.judgedRisk, risk.high);
    assert.deepEqual((await changesApi.riskChange(engine)).risk, risk);
    assert.deepEqual((await startReview(engine, { run: 'r' })).assessment().risk, risk);
    await setsApi.createSet(engine, { name: 'all', add: [...engine.corpus.indexOf.keys()] });
    assert.ok((await setsApi.sets(engine)).sets[0].risk.high >= ifAllFail);
    judge(engine, ...Array.from({ length: 10 }, (_, i) => pass(`e${i}`)));
    assert.ok((await reportOf(engine, {})).risk.high < ifAllFail / 2);
  });

  it('shows no masked noise in a diff on the command line', async () => {
    const lines = (time, total) => `at ${time}\n${'same\n'.repeat(9)}total ${total}\n`;
    const folder = corpusWith(records({ a: lines('10:00', 1) }), { masks: ['\\d+:\\d+'] });
    const engine = await captureAgain(folder, records({ a: lines('11:30', 2) }));
    await reviewApi.startReview(engine, { run: 'r' });
    const { offer } = await shownAfter(engine, 'continueReview', { request: { kind: 'changes' } });
    const local = await openLocalEngine({ folder }, []);
    assert.deepEqual(offerScreen(offer, local).match(/^[-+].*/gm), ['-total 1', '+total 2']);
  });

  it('keeps a region open when its changed outputs still fail', async () => {
    const engine = await captureAgain(await reviewedCorpus(), records(MENDED));
    judge(engine, pass('a'), fail('b', ['relative']));
    assert.deepEqual(regions(engine), [['open', 1, 0]]);
  });

  it('groups changes by kind and earlier verdict, riskiest first', async () => {
    const engine = await captureAgain(await reviewedCorpus(), records({ ...MENDED, e: 'Title\n' }));
    assert.deepEqual(
      (await changesApi.changeGroups(engine)).map(({ kind, before, ids }) => [kind, before, ids]),
      [
        ['adds words, “:”, “/” and “.”', 'failed with “relative”', ['a', 'b']],
        ['adds words, “:”, “/” and “.”', 'not reviewed', ['c']],
        ['adds line breaks', 'passed', ['e']],
      ],
    );
  });

  it('drops a verdict whose input changed, and keeps those of renamed and untouched inputs', async () => {
    const [a, b, c, d, e] = records(BROKEN);
    const next = [{ ...a, id: 'moved' }, b, c, { ...d, inputText: 'edited' }, e, { ...e, id: 'new', inputText: 'new' }];
    const engine = await captureAgain(await reviewedCorpus(), next);
    assert.deepEqual(
      corpusApi.verdicts(engine).map(({ id }) => id),
      ['e', 'b', 'moved'],
    );
    assert.deepEqual(
      (await changesApi.changeGroups(engine)).map(({ kind }) => kind),
      ['the input changed', 'changed or new, and the history has no old output'],
    );
  });

  it('keeps a verdict through masked noise, even if the mask came later', async () => {
    const folder = corpusWith(records({ a: 'at 10:00 ok', b: 'at 10:00 ok' }));
    judge(await engineAt(folder), pass('a'), pass('b'));
    assert.equal(
      corpusApi.overview(await captureAgain(folder, records({ a: 'at 11:30 ok', b: 'at 11:30 no' }))).changed,
      2,
    );
    fs.writeFileSync(path.join(folder, 'carial.json'), JSON.stringify({ masks: ['\\d+:\\d+'] }));
    assert.deepEqual(
      corpusApi.verdicts(await engineAt(folder)).map(({ id }) => id),
      ['a'],
    );
  });

  it("judges a retrained model's predictions by the true labels", async () => {
    const predicted = (labels) => labels.map((label, i) => ({ id: `e${i}`, inputText: `${i}`, prediction: { label } }));
    const folder = corpusWith(predicted(['cat', 'cat', 'cat']));
    judge(
      await engineAt(folder),
      pass('e0'),
      { id: 'e1', verdict: 'fail', label: 'dog' },
      { id: 'e2', verdict: 'fail' },
    );
    const engine = await captureAgain(folder, predicted(['dog', 'dog', 'dog']));
    assert.deepEqual(
      corpusApi.verdicts(engine).map(({ id, symptoms }) => [id, symptoms]),
      [
        ['e1', []],
        ['e0', ['cat taken for dog']],
      ],
    );
  });
});
