import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { editsApi } from '../../../src/node/engine/edits';
import { predictionsApi } from '../../../src/node/engine/predictions';
import {
  answerOf,
  choicesOf,
  chosenIn,
  lacksSeverity,
  matching,
  newForm,
  problemWith,
  severityOf,
  subjectOf,
  tick,
  tickOnly,
  toggle,
  warningOf,
} from '../../../src/protocol/failure-form';
import { engineAt, engineWith, fail, judge, pass, plainRecords, shownAfter } from '../../support/engine';
import { corpusWith } from '../../support/files';

const PETS = ['a', 'b', 'c'].map((id) => ({
  id,
  inputText: id,
  prediction: { label: 'cat', probabilities: { bird: 0.1, cat: 0.6, dog: 0.3 } },
}));

/** A form on `id` once the answers are logged. `save` gives the entry that it logs. */
async function formOn(id: string, answers = [], records: unknown[] = plainRecords(9), settings = undefined) {
  const engine = await engineWith(records, settings);
  judge(engine, ...answers);
  const present = () => editsApi.formSubject(engine, { ids: [id] });
  function save(form) {
    editsApi.judge(engine, { ids: [id], answer: answerOf(form, present()) });
    return engine.log.entries.at(-1);
  }
  return { engine, subject: present(), form: newForm(present()), present, save };
}

describe('the failure form', () => {
  const known = [fail('e0', ['bad date'], 'trivial'), fail('e1', ['link is relative'], 'critical')];

  it('numbers known symptoms first, and lists a predefined answer once', async () => {
    const settings = { questions: [{ question: 'Which part?', answers: ['title', 'date'] }] };
    const { form, subject } = await formOn('e5', [fail('e0', ['cut off']), fail('e1', ['date'])], undefined, settings);
    assert.deepEqual(
      choicesOf(tick(form, subject, 'typed'), subject).map(({ name, position, question }) => [
        name,
        position,
        question,
      ]),
      [
        ['cut off', 0, undefined],
        ['date', 1, 'Which part?'],
        ['title', 2, 'Which part?'],
        ['typed', undefined, undefined],
      ],
    );
  });

  it('puts the very name that was typed before longer ones', () => {
    const choices = ['21', '10', '1', '5'].map((name) => ({ name }));
    assert.deepEqual(
      matching(choices, '1').map(({ name }) => name),
      ['1', '10', '21'],
    );
  });

  it('needs a symptom, takes its known spelling, and shows the severity that the engine records', async () => {
    const { form, subject, save } = await formOn('e5', known);
    assert.match(problemWith(form, subject), /needs a symptom/);
    const ticked = tickOnly(form, subject, ['Bad  Date', ' link is relative ', ' ']);
    assert.deepEqual(ticked.chosen, ['bad date', 'link is relative']);
    assert.deepEqual([severityOf(ticked, subject), save(ticked).severity], ['critical', 'critical']);
    assert.deepEqual(
      [ticked, tick(ticked, subject, 'other')].map((one) => lacksSeverity(one, subject)),
      [false, true],
    );
  });

  it('keeps the severity of a verdict that stands only while the same symptoms are ticked', async () => {
    const earlier = { ...fail('e5', ['bad date', 'link is relative'], 'minor'), note: 'why' };
    const { form, subject, save } = await formOn('e5', [...known, earlier]);
    assert.deepEqual([form.note, severityOf(form, subject), save(form).severity], ['why', 'minor', 'minor']);
    const changed = toggle(form, subject, 'bad date');
    assert.deepEqual([severityOf(changed, subject), save(changed).severity], ['critical', 'critical']);
    assert.equal(severityOf({ ...changed, severity: 'major' }, subject), 'major');
  });

  it('warns of a new name that is near a known one', async () => {
    const { form, subject } = await formOn('e5', known);
    const warningFor = (typed) => warningOf(tick(form, subject, typed), subject);
    assert.equal(warningFor('link is relatve'), '"link is relatve" is a new symptom. Was "link is relative" meant?');
    assert.deepEqual(['Link is relative', 'cut off'].map(warningFor), ['', '']);
  });

  it("follows another reviewer's renames, a merge and an undo while it is open", async () => {
    const { engine, form, subject, present, save } = await formOn('e5', known);
    const ticked = tick(form, subject, 'bad date');
    const other = await engineAt(engine.folder, 'other');
    editsApi.renameSymptoms(other, { symptoms: ['bad date'], to: 'old date' });
    editsApi.renameSymptoms(other, { symptoms: ['old date'], to: 'date in 1970' });
    assert.deepEqual(chosenIn(ticked, present()), ['date in 1970']);
    const later = tick(form, present(), 'date in 1970');
    editsApi.undo(other);
    assert.deepEqual(chosenIn(later, present()), ['old date']);
    editsApi.renameSymptoms(other, { symptoms: ['old date'], to: 'link is relative' });
    assert.deepEqual(save(ticked).symptoms, ['link is relative']);
  });

  it('takes a former name that is typed afresh for a new symptom', async () => {
    const { engine, form, present, save } = await formOn('e5', known);
    editsApi.renameSymptoms(engine, { symptoms: ['bad date'], to: 'date in 1970' });
    assert.deepEqual(save(tick(form, present(), 'bad date')).symptoms, ['bad date']);
  });

  it('starts with the symptoms of the region that is being debugged, and with none on a changed output', async () => {
    const { engine } = await formOn('e0', known);
    const start = async (on, request) => newForm(subjectOf(await shownAfter(on, 'startReview', { request }))).chosen;
    assert.deepEqual(await start(engine, { kind: 'debug', symptoms: ['bad date'] }), ['bad date']);
    const folder = corpusWith(plainRecords(9).map((one) => (one.id === 'e0' ? { ...one, outputText: 'mended' } : one)));
    fs.cpSync(engine.log.folder, path.join(folder, 'reviews'), { recursive: true });
    assert.deepEqual(await start(await engineAt(folder), { kind: 'changes' }), []);
  });
});

describe('the failure form of a prediction', () => {
  it('offers the other labels likeliest first, with no keys where they are numbers', async () => {
    const { form, subject } = await formOn('a', [{ id: 'b', verdict: 'fail', label: 'fish' }], PETS);
    assert.deepEqual(
      choicesOf(form, subject),
      ['dog', 'bird', 'fish'].map((name, position) => ({ name, position })),
    );
    const digits = await formOn('a', [], [{ id: 'a', prediction: { label: '1', probabilities: { 1: 0.6, 7: 0.4 } } }]);
    assert.deepEqual(choicesOf(digits.form, digits.subject), [{ name: '7', position: undefined }]);
  });

  it('guesses no label, and refuses the predicted one', async () => {
    const { form, subject, save } = await formOn('a', [], PETS);
    assert.deepEqual([problemWith(form, subject), save(form).symptoms], [undefined, ['wrongly taken for cat']]);
    assert.match(problemWith(tick(form, subject, 'Cat'), subject), /is the predicted label/);
  });

  it('shows the severity that is remembered for the confusion', async () => {
    const { form, subject, save } = await formOn(
      'a',
      [{ id: 'b', verdict: 'fail', label: 'dog', severity: 'critical' }],
      PETS,
    );
    const ticked = tick(form, subject, 'dog');
    assert.deepEqual([severityOf(ticked, subject), save(ticked).severity], ['critical', 'critical']);
  });
});

describe('a true label from any caller', () => {
  it('takes the spelling of the model, or of an earlier verdict', async () => {
    const engine = await engineWith(PETS);
    const logged = (label) => (judge(engine, { id: 'a', verdict: 'fail', label }), engine.log.entries.at(-1).label);
    assert.deepEqual(['Dog ', 'Fish', 'fish'].map(logged), ['dog', 'Fish', 'Fish']);
    assert.throws(() => logged('CAT'), /cannot fail/);
  });

  it("stays apart from another of the model's that differs only in case", async () => {
    const engine = await engineWith([{ id: 'a', prediction: { label: 'A', probabilities: { A: 0.6, a: 0.4 } } }]);
    judge(engine, { id: 'a', verdict: 'fail', label: 'a' });
    assert.deepEqual(engine.log.entries.at(-1).symptoms, ['a taken for A']);
  });
});

describe("the predictions table's cursor", () => {
  it('is found in any order, and in a filtered list that an undo has returned it to', async () => {
    const engine = await engineWith(PETS);
    const positionOf = (query) =>
      predictionsApi.predictionRows(engine, { query, offset: 0, count: 1, sought: 'c' }).position;
    assert.deepEqual([{ sort: 'id' }, { sort: 'id', reverse: true }].map(positionOf), [2, 0]);
    judge(engine, pass('c'));
    assert.equal(positionOf({ sort: 'id', only: 'unreviewed' }), undefined);
    editsApi.undo(engine);
    assert.equal(positionOf({ sort: 'id', only: 'unreviewed' }), 2);
  });
});
