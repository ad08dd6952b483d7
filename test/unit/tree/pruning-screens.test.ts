import assert from 'node:assert/strict';
import { range, sum } from '../../../src/core/base/collections';
import { pruningApi } from '../../../src/node/engine/corpus';
import { engineAt, fail, pass, plainRecords } from '../../support/engine';
import { corpusWith } from '../../support/files';

describe("the dashboard's screens of clusters", () => {
  const records = plainRecords(150).map((record, i) => ({
    ...record,
    profile: Object.fromEntries(
      range(8).flatMap((bit) => (((i + 1) >> bit) & 1 ? [[`a.js:${bit + 1}:f${bit}`, 1]] : [])),
    ),
  }));
  const answers = range(120).map((i) => (i % 3 ? pass(`e${i}`) : fail(`e${i}`, ['wrong'])));
  const record = (engine, some) =>
    engine.reviewed.record(some.map((answer) => ({ answer, circumstances: { selection: { move: 'chosen' } } })));

  function screensOf(engine) {
    const screens = [pruningApi.pruning(engine, { skipped: 0 })];
    while (screens.at(-1).rest) screens.push(pruningApi.pruning(engine, { skipped: 40 * screens.length }));
    return screens;
  }

  it('hold every execution once, with the failures first', async () => {
    const engine = await engineAt(corpusWith(records));
    record(engine, answers);
    const [first, ...later] = screensOf(engine);
    const others = later.flatMap(({ parts }) => parts);
    assert.deepEqual(first.rest, { count: others.length, size: sum(others.map(({ size }) => size)) });
    assert.equal(sum(first.parts.map(({ size }) => size)) + first.rest.size, 150);
    assert.equal(sum(first.parts.map(({ failures }) => failures)), 40);
  });

  it('are the same whether they followed the verdicts, a change of mind among them, or came after', async () => {
    const folder = corpusWith(records);
    const engine = await engineAt(folder);
    for (const some of [answers.slice(0, 55), answers.slice(55), [pass('e0')]]) {
      record(engine, some);
      assert.deepEqual(screensOf(engine), screensOf(await engineAt(folder)));
    }
  });
});
