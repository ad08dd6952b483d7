import assert from 'node:assert/strict';
import { applySignature } from '../../../src/core/review/log/symptom-edits';
import { corpusApi } from '../../../src/node/engine/corpus';
import { editsApi } from '../../../src/node/engine/edits';
import { engineAt, engineWith, fail, judge, pass, plainRecords } from '../../support/engine';

const failures = ({ reviewed }) =>
  reviewed.state
    .findings()
    .filter(({ failed }) => failed)
    .map(({ index, symptoms, severity }) => `e${index} ${symptoms.join('+')} ${severity}`);

const BEFORE = ['e0 a minor', 'e1 a minor', 'e2 b major', 'e3 a+b major', 'e4 a+c blocker'];

async function reviewed() {
  const engine = await engineWith(plainRecords(9));
  judge(
    engine,
    fail('e0', ['a'], 'minor'),
    fail('e1', ['a']),
    fail('e2', ['b'], 'major'),
    fail('e3', ['a', 'b']),
    fail('e4', ['a', 'c'], 'blocker'),
    pass('e5'),
  );
  return engine;
}

describe('editing a review', () => {
  for (const [what, edit, after] of [
    [
      'renames',
      (e) => editsApi.renameSymptoms(e, { symptoms: ['B'], to: 'z' }),
      BEFORE.with(2, 'e2 z major').with(3, 'e3 a+z major'),
    ],
    [
      'merges',
      (e) => editsApi.renameSymptoms(e, { symptoms: ['b', 'c'], to: 'a' }),
      ['e0 a minor', 'e1 a minor', 'e2 a major', 'e3 a major', 'e4 a blocker'],
    ],
    [
      'splits',
      (e) => editsApi.splitSymptom(e, { symptom: 'a', to: 'd', ids: ['e1', 'e3'] }),
      BEFORE.with(1, 'e1 d minor').with(3, 'e3 b+d major'),
    ],
    [
      'raises a severity',
      (e) => editsApi.setSeverity(e, { symptom: 'a', severity: 'critical' }),
      ['e0 a critical', 'e1 a critical', 'e2 b major', 'e3 a+b critical', 'e4 a+c blocker'],
    ],
    [
      'lowers a severity',
      (e) => editsApi.setSeverity(e, { symptom: 'b', severity: 'trivial' }),
      BEFORE.with(2, 'e2 b trivial').with(3, 'e3 a+b minor'),
    ],
    [
      'lowers one never seen alone',
      (e) => editsApi.setSeverity(e, { symptom: 'c', severity: 'normal' }),
      BEFORE.with(4, 'e4 a+c normal'),
    ],
    [
      'judges many',
      (e) => editsApi.judge(e, { ids: ['e6', 'e7'], answer: { verdict: 'fail', symptoms: ['b'] } }),
      [...BEFORE, 'e6 b major', 'e7 b major'],
    ],
    [
      'applies a signature',
      (e) => applySignature(e.reviewed, { symptom: 'b', description: '', matches: [2, 5, 8] }),
      [...BEFORE, 'e8 b major'],
    ],
  ]) {
    it(`${what}, for good, and undoes it in one step`, async () => {
      const engine = await reviewed();
      edit(engine);
      assert.deepEqual(failures(engine), after);
      assert.deepEqual(failures(await engineAt(engine.folder)), after);
      editsApi.undo(engine);
      assert.deepEqual(failures(engine), BEFORE);
    });
  }

  it('counts matches apart from confirmed failures, until a reviewer reads one', async () => {
    const engine = await reviewed();
    applySignature(engine.reviewed, { symptom: 'b', description: '', matches: [2, 7, 8] });
    assert.equal(corpusApi.overview(engine).reviewed, 6);
    judge(engine, fail('e7', ['b']));
    const { confirmed, machineChecked } = corpusApi.regionMembers(engine, { symptoms: ['b'] });
    assert.deepEqual([confirmed, machineChecked], [['e2', 'e7'], ['e8']]);
  });

  it('gives no verdict to any if one id is unknown', async () => {
    const engine = await reviewed();
    assert.throws(() => editsApi.judge(engine, { ids: ['e6', 'nothing'], answer: { verdict: 'pass' } }), /"nothing"/);
    assert.equal(engine.reviewed.state.verdicts.size, 6);
  });

  it('keeps an acceptance through a rename, but not through a merge', async () => {
    const engine = await reviewed();
    const accepted = () =>
      corpusApi.overview(engine).regions.flatMap(({ symptoms, accepted }) => (accepted ? symptoms : []));
    editsApi.accept(engine, { symptoms: ['a'], reason: 'harmless' });
    editsApi.renameSymptoms(engine, { symptoms: ['a'], to: 'z' });
    assert.deepEqual(accepted(), ['z']);
    editsApi.renameSymptoms(engine, { symptoms: ['b'], to: 'z' });
    assert.deepEqual(accepted(), []);
  });

  it('passes no acceptance to a symptom that takes a freed name, or joins one known only by signature', async () => {
    const engine = await reviewed();
    applySignature(engine.reviewed, { symptom: 'signed', description: '', matches: [8] });
    for (const name of ['b', 'signed']) editsApi.accept(engine, { symptoms: [name], reason: 'harmless' });
    editsApi.renameSymptoms(engine, { symptoms: ['b'], to: 'a' });
    editsApi.splitSymptom(engine, { symptom: 'a', to: 'b', ids: ['e0'] });
    editsApi.splitSymptom(engine, { symptom: 'a', to: 'signed', ids: ['e1'] });
    assert.deepEqual(
      corpusApi.overview(engine).regions.filter(({ accepted }) => accepted),
      [],
    );
  });
});
