import assert from 'node:assert/strict';
import { range } from '../../../src/core/base/collections';
import { Stopwatch } from '../../../src/core/base/task';
import { reviewApi } from '../../../src/node/engine/review';
import { endingAt } from '../../../src/protocol/dashboard';
import {
  choicesOf,
  failureOf,
  keyAt,
  matching,
  newDraft,
  positionOfKey,
  severityOf,
  withChoice,
} from '../../../webview/review/draft';
import { layOut } from '../../../webview/review/layout';
import { keyName } from '../../../webview/shared/keys';
import { engineWith, fail, judge, plainRecords } from '../../support/engine';

async function snapshotAfter(answers, { records = plainRecords(30), settings = undefined } = {}) {
  const engine = await engineWith(records, settings);
  judge(engine, ...answers);
  return { engine, snapshot: await reviewApi.startReview(engine, { run: 'r', strategy: 'smallest-first' }) };
}

const names = (choices) => choices.map(({ name }) => name);

describe('keys', () => {
  it('work with Caps Lock and on a Cyrillic layout, and never with a modifier', () => {
    assert.equal(keyName({ key: 'P', code: 'KeyP' }), 'p');
    assert.equal(keyName({ key: 'з', code: 'KeyP' }), 'p');
    assert.equal(keyName({ key: '?', code: 'Slash', shiftKey: true }), '?');
    for (const modifier of ['ctrlKey', 'metaKey', 'altKey', 'shiftKey'])
      assert.equal(keyName({ key: 'p', code: 'KeyP', [modifier]: true }), undefined);
  });

  it('pick each of twenty symptoms with the key that is shown', () => {
    for (const position of range(20)) {
      const shown = keyAt(position);
      const shiftKey = shown.startsWith('⇧');
      assert.equal(positionOfKey({ key: shiftKey ? '!' : shown, code: `Digit${shown.at(-1)}`, shiftKey }), position);
    }
    assert.equal(keyAt(20), undefined);
  });
});

describe('the failure form', () => {
  it('numbers known symptoms first, and lists a predefined answer once', async () => {
    const settings = { questions: [{ question: 'Which part?', answers: ['title', 'date'] }] };
    const { snapshot } = await snapshotAfter([fail('e0', ['cut off']), fail('e1', ['date'])], { settings });
    assert.deepEqual(
      choicesOf(snapshot, ['typed']).map(({ name, position, question }) => [name, position, question]),
      [
        ['cut off', 0, undefined],
        ['date', 1, 'Which part?'],
        ['title', 2, 'Which part?'],
        ['typed', undefined, undefined],
      ],
    );
  });

  it('shows the severity that the engine then records', async () => {
    const { engine, snapshot } = await snapshotAfter([fail('e0', ['a'], 'trivial'), fail('e1', ['b'], 'critical')]);
    const draft = withChoice(withChoice(newDraft(snapshot.offer), snapshot, 'A'), snapshot, ' b ');
    assert.deepEqual(draft.chosen, ['a', 'b']);
    assert.equal(severityOf(draft, snapshot), 'critical');
    reviewApi.answer(engine, { answer: failureOf(draft, false) });
    assert.equal(engine.log.entries.at(-1).severity, 'critical');
  });

  it('starts from the verdict that stands, or else from what is expected', async () => {
    const { engine, snapshot } = await snapshotAfter([{ ...fail('e0', ['a'], 'minor'), note: 'why' }]);
    const { chosen, severity, note } = newDraft(
      await reviewApi.continueReview(engine, { request: { kind: 'chosen', ids: ['e0'] } }).offer,
    );
    assert.deepEqual([chosen, severity, note], [['a'], 'minor', 'why']);
    assert.deepEqual(newDraft({ ...snapshot.offer, expectedSymptoms: ['b'] }).chosen, ['b']);
  });

  it('offers the other labels likeliest first, with no keys where they are numbers', async () => {
    const choicesFor = async (label, probabilities) =>
      choicesOf(
        (await snapshotAfter([], { records: [{ id: 'a', prediction: { label, probabilities } }] })).snapshot,
        [],
      );
    assert.deepEqual(await choicesFor('cat', { bird: 0.1, cat: 0.6, dog: 0.3 }), [
      { name: 'dog', position: 0 },
      { name: 'bird', position: 1 },
    ]);
    assert.deepEqual(await choicesFor('1', { 1: 0.6, 7: 0.4 }), [{ name: '7', position: undefined }]);
  });

  it('puts the very name that was typed before longer ones', () => {
    const choices = ['21', '10', '1', '5'].map((name) => ({ name }));
    assert.deepEqual(names(matching(choices, '1')), ['1', '10', '21']);
  });
});

describe('the layout of an execution', () => {
  const text = (language) => ({ kind: 'text', text: 'x', bytes: 1, language });
  const kinds = (execution, comparison?) =>
    layOut(
      { execution, comparison },
      { diff: true, comparison: true, rendered: ({ language }) => language === 'html' },
    ).map((column) => column.map(({ kind, title }) => title ?? kind));

  it('is a diff only where input and output share a language', () => {
    assert.deepEqual(kinds({ input: text('css'), output: text('css') }), [['diff']]);
    assert.deepEqual(kinds({ input: text(), output: text() }), [['Input'], ['Output']]);
    assert.deepEqual(kinds({ input: text('markdown'), output: text('html') }), [
      ['Input'],
      ['Output', 'Output, rendered'],
    ]);
  });

  it('keeps the input in sight of a comparison, and shows images one by one', () => {
    const image = { kind: 'image', bytes: 1 };
    assert.deepEqual(kinds({ input: text(), output: text() }, { title: 'Before', output: text() }), [
      ['Input', 'diff'],
    ]);
    assert.deepEqual(kinds({ output: image }, { title: 'Before', output: image }), [['Before', 'Output']]);
  });
});

describe('review time', () => {
  it('counts only while running, and starts again for each execution', () => {
    let now = 0;
    const stopwatch = new Stopwatch(() => now);
    for (const [running, ms] of [
      [true, 5],
      [false, 1000],
      [true, 2],
    ]) {
      stopwatch.setRunning(running);
      now += ms;
    }
    assert.equal(stopwatch.ms, 7);
    stopwatch.reset();
    now += 3;
    assert.equal(stopwatch.ms, 3);
  });
});

describe("the dashboard's line", () => {
  it('grows with a verdict, and draws back with an undo', () => {
    const [a, b, c] = [0.1, 0.2, 0.3].map((costShare) => ({ costShare, risk: {} }));
    assert.deepEqual(endingAt([a, b], c), [a, b, c]);
    assert.deepEqual(endingAt([a, b, c], b), [a, b]);
    assert.deepEqual(endingAt([a], { costShare: 0 }), []);
  });
});
