import assert from 'node:assert/strict';
import { range } from '../../../src/core/base/collections';
import { Stopwatch } from '../../../src/core/base/task';
import { endingAt } from '../../../src/protocol/dashboard';
import { layOut } from '../../../webview/review/layout';
import { keyAt, keyName, positionOfKey } from '../../../webview/shared/keys';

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
