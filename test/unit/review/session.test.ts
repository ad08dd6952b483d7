import assert from 'node:assert/strict';
import { parseBudget } from '../../../src/core/base/command-line';
import { stoppingAdvice } from '../../../src/core/review/session/advice';
import { Pace } from '../../../src/core/review/session/budget';
import { corpusApi } from '../../../src/node/engine/corpus';
import { reviewApi } from '../../../src/node/engine/review';
import { engineAt, engineWith, fail, judge, pass, plainRecords, play, startReview } from '../../support/engine';
import { corpusWith } from '../../support/files';

const start = async (engine, options = {}) =>
  startReview(await engine, { run: 'r', strategy: 'smallest-first', ...options });
const offered = (session) => session.reviewed.corpus.executions[session.step().offer.index].id;
const skip = (id) => ({ id, verdict: 'skip' });

describe('a review', () => {
  it('stops once a share or a count is spent, and lets the last review cross it', async () => {
    assert.deepEqual(play(await start(engineWith(plainRecords(4)), { budget: '40%' })), ['e0', 'e1', 'e2']);
    assert.deepEqual(play(await start(engineWith(plainRecords(4)), { budget: '2' })), ['e0', 'e1']);
  });

  it('turns from a kind of execution that is skipped, and chooses the same when resumed', async () => {
    const kinds = ['(x)', '[x]', '{x}'].flatMap((text, kind) => Array(10).fill({ text, cost: 10 + kind }));
    const folder = corpusWith(
      kinds.map(({ text, cost }, i) => ({ id: `${text}${i}`, inputText: `${text} ${i}`, outputText: `x ${i}`, cost })),
    );
    const session = await start(engineAt(folder), { strategy: 'adaptive' });
    const skipped = play(session, skip, 3);
    assert.equal(new Set(skipped.map((id) => id[0])).size, 3);
    judge(session, pass(skipped[2]));
    session.answer(skip(offered(session)));
    assert.equal(offered(session), offered(await start(engineAt(folder), { strategy: 'adaptive' })));
  });

  it('counts measured time towards a time budget, but not a break', async () => {
    const session = await start(engineWith(plainRecords(20).map((record) => ({ ...record, cost: 1 }))), {
      budget: '1m',
    });
    for (const ms of [10_000, 10_000, 3_600_000, 10_000, 10_000]) session.answer(pass(offered(session)), ms);
    assert.equal(session.spending().ms, 50_000);
    session.answer(pass(offered(session)), 10_000);
    assert.equal(session.step().done, 'budget');
  });

  it("learns the reviewer's pace", () => {
    const pace = new Pace([...Array(99).fill({ ms: 2000, cost: 100 }), { ms: 1e7, cost: 100 }], 100);
    assert.equal(pace.msPerReview, (99 * 2000 + 15_000) / 100);
  });

  it('advises going on while a new symptom is likely or a wide interval would narrow', async () => {
    const { reviewed } = await engineWith(plainRecords(500));
    const advice = (newSymptomChance, high) => {
      const model = {
        outlook: () => ({ newSymptomChance, narrowing: 0.5 }),
        risk: () => ({ estimate: 100, low: 95, high }),
      };
      return stoppingAdvice(Object.assign(reviewed, { model: () => model }), reviewed.lastStrategy(), new Pace([], 1));
    };
    assert.match(advice(0.4, 105), /^Ten more minutes buy about 40 reviews.*new symptom is about 40%.*worth going on/);
    assert.match(advice(0.01, 300), /worth going on/);
    assert.match(advice(0.01, 105), /good place to stop/);
  });

  it('reads budgets, and refuses what is none', () => {
    assert.deepEqual(['2.5 %', '1h30m', '45 Minutes', '100'].map(parseBudget), [
      { unit: 'share', limit: 0.025 },
      { unit: 'ms', limit: 5_400_000 },
      { unit: 'ms', limit: 2_700_000 },
      { unit: 'count', limit: 100 },
    ]);
    for (const text of ['0', '0%', '101%', '-5', '0.1', '5x', ''])
      assert.throws(() => parseBudget(text), /is not a budget/);
  });

  for (const strategy of ['random', 'costhsal', 'adaptive']) {
    it(`carries on after a restart exactly where it was, under ${strategy}`, async () => {
      const options = { strategy, budget: '25', seed: 5 };
      const answer = (id) => (id.endsWith('3') ? fail(id, ['x']) : id.endsWith('7') ? skip(id) : pass(id));
      const unbroken = play(await start(engineWith(plainRecords(60)), options), answer);
      const folder = corpusWith(plainRecords(60));
      const first = play(await start(engineAt(folder), options), answer, 13);
      assert.deepEqual([...first, ...play(await start(engineAt(folder), options), answer)], unbroken);
    });

    it(`gives the exact risk once all is reviewed, under ${strategy}`, async () => {
      const records = plainRecords(8);
      const engine = await engineWith([
        ...records,
        { ...records[1], id: 'copy' },
        { ...records[0], id: 'copy 2' },
        { id: 'crash', exitCode: 1 },
      ]);
      const answers = { e1: fail('e1', ['a'], 'trivial'), e2: fail('e2', ['b', 'a'], 'blocker') };
      assert.equal(play(await start(engine, { strategy }), (id) => answers[id] ?? pass(id)).length, 8);
      const { risk, regions, executions, reviewed, crashed } = corpusApi.overview(engine);
      for (const value of Object.values(risk)) assert.ok(Math.abs(value - 6800) < 1e-6, `${value}`);
      assert.deepEqual([executions, reviewed, crashed], [11, 10, 1]);
      assert.deepEqual(
        regions.map((region) => [
          region.symptoms,
          region.severity,
          Math.round(region.risk.estimate),
          region.confirmedCount,
        ]),
        [
          [['a', 'b'], 'blocker', 6400, 1],
          [['a'], 'trivial', 400, 2],
        ],
      );
    });

    it(`reviews a corpus of one execution with no profile, under ${strategy}`, async () => {
      assert.deepEqual(play(await start(engineWith([{ id: 'only', outputText: 'x' }]), { strategy })), ['only']);
    });
  }

  it('gives a new run a new budget, and brings skipped executions back last', async () => {
    const engine = await engineWith(plainRecords(4));
    assert.deepEqual(
      play(await start(engine, { budget: '1' }), (id) => (id === 'e0' ? skip(id) : pass(id))),
      ['e0', 'e1'],
    );
    assert.deepEqual(play(await start(engine, { run: 'next', budget: '5' })), ['e2', 'e3', 'e0']);
  });

  it('refuses an answer for another execution, and a failure with no symptom', async () => {
    const session = await start(engineWith(plainRecords(3)));
    session.answer(pass('e0'));
    assert.throws(() => session.answer(pass('e0')), /the answer is for "e0", but "e1" is under review/);
    assert.throws(() => session.answer(fail('e1', [' '])), /needs at least one symptom/);
    assert.equal(session.reviewed.state.verdicts.size, 1);
  });

  it('offers again what undo takes back, and refunds it', async () => {
    const session = await start(engineWith(plainRecords(30)), { strategy: 'random', budget: '3' });
    const ids = play(session);
    session.reviewed.undo();
    session.reviewed.undo();
    assert.equal(session.spending().count, 1);
    assert.deepEqual(play(session), ids.slice(1));
  });

  it('keeps a random draw waiting while the reviewer steers, and does not log steering as a draw', async () => {
    const engine = await engineWith(plainRecords(30));
    const session = await start(engine, { strategy: 'random' });
    const drawn = offered(session);
    const chosen = drawn === 'e5' ? 'e6' : 'e5';
    await reviewApi.continueReview(engine, { request: { kind: 'chosen', ids: [chosen] } });
    assert.deepEqual(play(session, pass, 2), [chosen, drawn]);
    assert.deepEqual(
      engine.log.entries.map(({ selection }) => selection.probability),
      [undefined, 1 / 30],
    );
  });

  it('starts from known failures, one of each cause first', async () => {
    const reasons = { e3: 'expected 1', e4: 'expected 2', e5: 'timed out' };
    const engine = engineWith(plainRecords(6).map((record) => ({ ...record, knownFailure: reasons[record.id] })));
    assert.deepEqual(play(await start(engine), pass, 4), ['e3', 'e5', 'e4', 'e0']);
  });

  it("remembers a symptom's severity only from failures that show it alone", async () => {
    const engine = await engineWith(plainRecords(4));
    judge(engine, fail('e0', ['Date'], 'minor'), fail('e1', ['date', 'link'], 'blocker'), fail('e2', ['DATE']));
    assert.deepEqual(engine.reviewed.state.symptoms(), [
      { name: 'Date', severity: 'minor', failures: 3 },
      { name: 'link', severity: undefined, failures: 1 },
    ]);
    assert.equal(engine.reviewed.state.verdicts.get(2).severity, 'minor');
  });

  it('uses the severities and the losses for confusions that the settings give', async () => {
    const records = ['a', 'b'].map((id) => ({ id, prediction: { label: 'cat' } }));
    const engine = await engineWith(records, {
      severities: [{ name: 'bad', loss: 10 }],
      confusions: [{ actual: 'lion', loss: 90 }],
    });
    judge(engine, { id: 'a', verdict: 'fail', label: 'lion' }, { id: 'b', verdict: 'fail', label: 'dog' });
    assert.deepEqual(
      [...engine.reviewed.state.verdicts.values()].map(({ symptoms, loss }) => [symptoms, loss]),
      [
        [['lion taken for cat'], 90],
        [['dog taken for cat'], 10],
      ],
    );
  });
});

describe('a team', () => {
  it('splits a budget without sharing an execution', async () => {
    const parts = [];
    for (const split of ['1/3', '2/3', '3/3'])
      parts.push(play(await start(engineWith(plainRecords(90)), { split, budget: '30' })));
    assert.deepEqual(
      parts.map(({ length }) => length),
      [10, 10, 10],
    );
    assert.equal(new Set(parts.flat()).size, 30);
  });

  it('lists a disagreement, and counts the more severe verdict until it is settled', async () => {
    const folder = corpusWith(plainRecords(2));
    judge(await engineAt(folder, 'first'), fail('e0', ['a'], 'major'), pass('e1'));
    const engine = await engineAt(folder, 'second');
    judge(engine, pass('e0'), pass('e1'));
    assert.deepEqual(
      corpusApi.overview(engine).disagreements.map(({ id }) => id),
      ['e0'],
    );
    assert.equal(engine.reviewed.state.verdicts.get(0).severity, 'major');

    await start(engine);
    await reviewApi.continueReview(engine, { request: { kind: 'chosen', ids: ['e0'], settles: true } });
    reviewApi.answer(engine, { answer: pass('e0') });
    assert.deepEqual(corpusApi.overview(engine).disagreements, []);
    assert.equal(engine.reviewed.state.verdicts.get(0).failed, false);
  });
});
