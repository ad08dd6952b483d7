import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { shrink } from '../../../src/core/debug/shrink';
import { nearestPass } from '../../../src/core/debug/worklist';
import { debugApi } from '../../../src/node/engine/debug';
import { editsApi } from '../../../src/node/engine/edits';
import { reviewApi } from '../../../src/node/engine/review';
import {
  engineAt,
  engineWith,
  fail,
  judge,
  pass,
  plainRecords,
  play,
  shownAfter,
  startReview,
} from '../../support/engine';
import { copyOf, SAMPLE, truthOf } from '../../support/files';

describe('suspects', () => {
  const defects = JSON.parse(fs.readFileSync(path.join(SAMPLE, 'tools', 'defects.json'), 'utf8'));

  for (const seed of [1, 2, 3]) {
    it(`hold each planted defect's function among the top three after a 10% review (seed ${seed})`, async () => {
      const [engine, truth] = [await engineAt(copyOf(SAMPLE)), truthOf(SAMPLE)];
      play(await startReview(engine, { run: 'r', budget: '10%', seed }), (id) => truth.get(id));
      const { regions } = debugApi.suspects(engine);
      for (const defect of defects) {
        const region = regions
          .toSorted((a, b) => a.symptoms.length - b.symptoms.length)
          .find(({ symptoms }) => symptoms.includes(defect.symptom));
        assert.ok(
          region?.suspects.slice(0, 3).some(({ name }) => name === defect.function),
          `${defect.symptom}: ${JSON.stringify(region?.suspects)}`,
        );
      }
    });
  }

  it('name the function that holds a line, and not a nested one that ends above it', async () => {
    const outer = { 'a.js:1:outer': 1, 'a.js:2': 1 };
    const engine = await engineWith([
      { id: 'fails', profile: { ...outer, 'a.js:9': 1, opaque: 1 } },
      { id: 'passes', profile: { ...outer, 'a.js:3:inner': 1, 'a.js:4': 1 } },
    ]);
    judge(engine, fail('fails', ['x']), pass('passes'));
    assert.deepEqual(debugApi.suspects(engine).regions[0].suspects, [
      { file: 'a.js', line: 9, name: 'outer', score: 1 },
    ]);
  });
});

describe('working through regions', () => {
  it('undoes a skip of a confirmed failure, and not the verdict before it', async () => {
    const engine = await engineWith(plainRecords(8));
    judge(engine, fail('e1', ['a']), fail('e5', ['a']), pass('e0'));
    await reviewApi.startReview(engine, { run: 'r' });
    await shownAfter(engine, 'continueReview', { request: { kind: 'debug' } });
    reviewApi.answer(engine, { answer: { id: 'e1', verdict: 'skip' } });
    editsApi.undo(engine);
    assert.equal(reviewApi.nextTurn(engine).id, 'e1');
    assert.equal(engine.reviewed.state.verdicts.size, 3);
  });

  it('goes by falling risk, confirmed failures first and then likely ones by cost, each against its nearest pass', async () => {
    const engine = await engineWith(plainRecords(40));
    const truth = (id) =>
      ({ 1: fail(id, ['worse'], 'blocker'), 2: fail(id, ['milder'], 'trivial') })[Number(id.slice(1)) % 4] ?? pass(id);
    judge(
      engine,
      ...plainRecords(40)
        .slice(12)
        .map(({ id }) => truth(id)),
    );
    await startReview(engine, { run: 'r' });
    let snapshot = await shownAfter(engine, 'continueReview', { request: { kind: 'debug' } });
    assert.match(snapshot.offer.comparison.title, /^Nearest pass: e1[2-6]$/);
    const offered = [];
    while (snapshot.isAsked) {
      const { id, verdict } = snapshot.offer.execution;
      offered.push(Number(id.slice(1)));
      snapshot = await shownAfter(engine, 'answer', { answer: verdict ? { id, verdict: 'skip' } : truth(id) });
    }
    const failures = offered.filter((number) => truth(`e${number}`).verdict === 'fail');
    assert.deepEqual(failures, [13, 17, 21, 25, 29, 33, 37, 1, 5, 9, 14, 18, 22, 26, 30, 34, 38, 2, 6, 10]);
    assert.equal(engine.reviewed.state.skips.size, 0);
    assert.ok(engine.reviewed.state.verdicts.get(1).failed);
  });
});

describe('the nearest pass', () => {
  const nearestAmong = async (texts: Record<string, string>) => {
    const engine = await engineWith(
      Object.entries(texts).map(([id, text]) => ({ id, inputText: text, outputText: text })),
    );
    const [failure, ...others] = Object.keys(texts);
    judge(engine, fail(failure, ['x']), ...others.map((id) => pass(id)));
    return engine.corpus.executions[nearestPass(engine.reviewed, 0)].id;
  };

  it('has the same constructs, whatever its words and size', async () => {
    const texts = {
      fails: 'user?.name',
      words: 'user name',
      sum: 'user + name',
      same: 'x = order?.total',
      call: 'name(user)',
    };
    assert.equal(await nearestAmong(texts), 'same');
  });

  it('is the nearest in size where none has anything in common with the failure', async () => {
    assert.equal(
      await nearestAmong({ fails: 'a'.repeat(100), short: 'b', close: 'c'.repeat(90), long: 'd'.repeat(200) }),
      'close',
    );
  });
});

describe('shrinking', () => {
  it('leaves exactly what the failure needs', async () => {
    const filler = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\n', '<', '>', '😀'), maxLength: 40 });
    await fc.assert(
      fc.asyncProperty(filler, filler, filler, fc.integer({ min: 1, max: 4 }), async (a, b, c, atOnce) => {
        const result = await shrink(`${a}X${b}Y${c}`, async (text) => /X[^]*Y/.test(text), { atOnce, mostTries: 2000 });
        assert.deepEqual(result, { text: 'XY', isMinimal: true });
      }),
      { seed: 1 },
    );
  });

  it('stops at the limit on tries, with an input that still fails', async () => {
    let tries = 0;
    const whole = Array.from({ length: 200 }, (_, i) => i).join('\n');
    const result = await shrink(whole, async (text) => ++tries > 0 && text === whole, { atOnce: 1, mostTries: 10 });
    assert.deepEqual([result, tries], [{ text: whole, isMinimal: false }, 10]);
  });
});
