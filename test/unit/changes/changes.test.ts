import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { changesApi } from '../../../src/node/engine/api/changes';
import { corpusApi } from '../../../src/node/engine/api/corpus';
import { reviewApi } from '../../../src/node/engine/api/review';
import { engineAt, fail, judge, pass } from '../../support/engine';
import { corpusWith, jsonLines, parseJsonLines } from '../../support/files';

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

describe('a new capture', () => {
  it('takes a region from open to fixed to regressed', async () => {
    const folder = await reviewedCorpus();
    const mended = await captureAgain(folder, records(MENDED));
    assert.deepEqual(regions(mended), [['open', 0, 2]]);
    assert.equal(corpusApi.overview(mended).reviewed, 2);
    assert.ok(corpusApi.overview(mended).risk.estimate >= (2 * 16_000) / 5, 'an unread change is no fix');

    const { offer } = await reviewApi.startReview(mended, { run: 'r' });
    assert.deepEqual([offer.execution.id, offer.comparison.output.text], ['a', BROKEN.a]);
    reviewApi.answer(mended, { answer: pass('a') });
    reviewApi.answer(mended, { answer: pass('b') });
    await changesApi.judgeChanges(mended, { id: 'c', answer: { verdict: 'pass' } });
    assert.deepEqual(regions(mended), [['fixed', 0, 0]]);
    const { risk, riskBefore } = await changesApi.riskChange(mended);
    assert.equal(risk.high, 0);
    assert.ok(riskBefore.estimate >= (2 * 16_000) / 5);

    assert.deepEqual(regions(await captureAgain(folder, records(BROKEN))), [['regressed', 2, 0]]);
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
        ['adds words, : / .', 'failed with relative', ['a', 'b']],
        ['adds words, : / .', 'not reviewed', ['c']],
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
      ['the input changed'],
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
