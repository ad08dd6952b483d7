import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range, sum } from '../../../src/core/base/collections';
import { mean } from '../../../src/core/base/statistics';
import { inferVerdicts } from '../../../src/core/predictions/inferred-verdicts';
import { estimatorOf, retrainingLeads } from '../../../src/core/predictions/verdicts';
import { PREDICTION_SORTS, ROW_FILTERS } from '../../../src/core/predictions/views';
import { predictionsApi } from '../../../src/node/engine/predictions';
import { confusionMatrix } from '../../../src/protocol/predictions';
import { classifierAt, reviewOf, TICKETS } from '../../support/classifier';
import { engineAt, engineWith, judge, pass, plainRecords, startReview } from '../../support/engine';
import { copyOf, corpusWith, jsonLines } from '../../support/files';

const rowsOf = async (engine, query, count = 1000) =>
  (await predictionsApi.predictionRows(engine, { query, offset: 0, count })).rows;
const idsOf = async (engine, query) => (await rowsOf(engine, query)).map(({ id }) => id);

const record = (id: string, label: string, embedding: number[], inputText = id) => ({
  id,
  inputText,
  embedding,
  prediction: { label, probabilities: { cat: label === 'cat' ? 0.9 : 0.1, dog: label === 'dog' ? 0.9 : 0.1 } },
});
const PETS = [
  record('p10', 'cat', [1, 0], 'Purrs (loudly)\nall day'),
  record('p2', 'cat', [1, 0.1]),
  record('p3', 'dog', [1, 0.2]),
  record('p4', 'cat', [0, 1]),
];

describe('the table of predictions', () => {
  it('sorts and filters', async () => {
    const engine = await engineWith(PETS);
    judge(engine, { id: 'p3', verdict: 'fail', label: 'cat', unsure: true });
    assert.deepEqual(await idsOf(engine, { sort: 'id', reverse: true }), ['p10', 'p4', 'p3', 'p2']);
    assert.deepEqual(await idsOf(engine, { sort: 'id', search: '(LOUDLY) all' }), ['p10']);
    assert.deepEqual(await idsOf(engine, { sort: 'id', predicted: 'dog', actual: 'cat', only: 'unsure' }), ['p3']);
    assert.deepEqual(await idsOf(engine, { sort: 'id', predicted: 'dog', actual: 'dog' }), []);
    assert.equal((await idsOf(engine, { sort: 'priority' })).at(-1), 'p3');
    await assert.rejects(idsOf(engine, { sort: 'similarity' }), /needs training items/);
  });

  it('shows just the rows that meet every part of a query, in any order', async () => {
    const engine = await engineAt(copyOf(TICKETS));
    const [right, wrong] = engine.corpus.executions;
    judge(engine, pass(right.id), { id: wrong.id, verdict: 'fail', unsure: true });
    const all = await rowsOf(engine, { sort: 'id' });
    const label = fc.constantFrom(undefined, 'account', 'billing');
    const query = fc.record({
      sort: fc.constantFrom(...PREDICTION_SORTS),
      reverse: fc.boolean(),
      predicted: label,
      actual: label,
      only: fc.constantFrom(undefined, undefined, 'unreviewed', ...ROW_FILTERS),
      search: fc.oneof(fc.constantFrom('', 'MY ', 'e', '.', '?'), fc.string({ maxLength: 2 })),
    });
    const property = fc.asyncProperty(query, async ({ predicted, actual, only, search, ...order }) => {
      const expected = all.filter(({ id, label, rivals, verdict, inferred }) => {
        const kinds = verdict ? [verdict.verdict, verdict.unsure && 'unsure'] : ['unreviewed', inferred && 'inferred'];
        const texts = [id, engine.corpus.executions[engine.corpus.indexOf.get(id)].input.text()];
        return (
          (!predicted || label === predicted) &&
          (!actual || (verdict ? [verdict.label] : [label, rivals[0]]).includes(actual)) &&
          (!only || kinds.includes(only)) &&
          texts.some((text) => text.toLowerCase().includes(search.trim().toLowerCase()))
        );
      });
      const shown = await idsOf(engine, { predicted, actual, only, search, ...order });
      assert.deepEqual(shown.sort(), expected.map(({ id }) => id).sort());
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('has the same chances after marks, changes of mind and an undo as when it is opened again', async () => {
    const folder = copyOf(TICKETS);
    const engine = await engineAt(folder);
    const [a, b] = engine.corpus.executions.map(({ id }) => id);
    const marks = [pass(a), pass(b), { id: a, verdict: 'fail' }].map((answer) => () => judge(engine, answer));
    for (const act of [...marks, () => engine.reviewed.undo()]) {
      act();
      assert.deepEqual(await rowsOf(engine, { sort: 'id' }), await rowsOf(await engineAt(folder), { sort: 'id' }));
    }
  });

  it('refuses a search too long to be a pattern', async () => {
    await assert.rejects(idsOf(await engineWith(PETS), { sort: 'id', search: 'a '.repeat(50_000) }), /at most 2000/);
  });

  it('keeps rows in place while they are marked, until it is asked to sort again', async () => {
    const engine = await engineAt(copyOf(TICKETS));
    const [first] = await idsOf(engine, { sort: 'priority', edition: 1 });
    judge(engine, pass(first));
    const [same] = await rowsOf(engine, { sort: 'priority', edition: 1 }, 1);
    assert.deepEqual([same.id, same.verdict.verdict, same.failureChance], [first, 'pass', undefined]);
    assert.equal((await idsOf(engine, { sort: 'priority', edition: 2 })).at(-1), first);
  });

  it('refuses a program', async () => {
    const engine = await engineWith(plainRecords(2));
    assert.throws(() => predictionsApi.predictionSummary(engine), /needs a classifier/);
  });

  it('has a confusion matrix whose columns add up to the predictions', async () => {
    const engine = await engineAt(copyOf(TICKETS));
    const { truth } = await classifierAt(TICKETS);
    judge(engine, ...[...truth.values()].slice(0, 40), { id: 'ticket-100', verdict: 'fail' });
    const { labels, confusions } = await predictionsApi.predictionSummary(engine);
    const { predicted, rows } = confusionMatrix(labels, confusions);
    assert.deepEqual(
      rows.map(({ actual }) => actual),
      [...labels, undefined],
    );
    assert.equal(sum(confusions.map(({ confirmed }) => confirmed)), 41);
    predicted.forEach((label, column) => {
      const count = engine.corpus.executions.filter(({ prediction }) => prediction.label === label).length;
      assert.ok(Math.abs(sum(rows.map(({ cells }) => cells[column]?.estimated ?? 0)) - count) < 2);
    });
  });

  it('keeps the most confused labels in a matrix of many', () => {
    const { predicted, hidden } = confusionMatrix(range(50).map(String), [
      { actual: '48', predicted: '49', confirmed: 1, estimated: 1 },
    ]);
    assert.deepEqual([predicted.slice(-2), hidden], [['48', '49'], 20]);
  });
});

describe('inferred marks', () => {
  it('reach only similar predictions of the same label, count by their chance, and are no verdicts', async () => {
    const engine = await engineWith(PETS);
    judge(engine, pass('p10'));
    const [row, ...others] = await rowsOf(engine, { sort: 'id', only: 'inferred' });
    assert.deepEqual([row.id, row.inferred.from, row.verdict, others], ['p2', 'p10', undefined, []]);
    const { coverage } = await predictionsApi.predictionSummary(engine);
    assert.deepEqual(coverage, { total: 4, pass: 1, fail: 0, inferredPass: row.inferred.chance, inferredFail: 0 });
    judge(engine, { ...pass('p10'), unsure: true });
    assert.deepEqual(await idsOf(engine, { sort: 'mark', only: 'inferred' }), []);
  });

  it('are right about as often as they claim', async () => {
    const tickets = await classifierAt(TICKETS);
    const marks = [...inferVerdicts(estimatorOf(reviewOf(tickets, 'estimate', 60).reviewed).model)];
    const right = marks.map(([index, { failed }]) =>
      Number(failed === (tickets.truth.get(tickets.corpus.executions[index].id).verdict === 'fail')),
    );
    assert.ok(marks.some(([, { failed }]) => failed));
    assert.ok(mean(right) > 0.9 && Math.abs(mean(right) - mean(marks.map(([, { chance }]) => chance))) < 0.05);
  });
});

describe('a retrained model', () => {
  async function retrained() {
    const folder = corpusWith(PETS);
    judge(await engineAt(folder), pass('p10'));
    const flipped = PETS.map(({ id, embedding, inputText }) =>
      record(id, id === 'p4' ? 'cat' : id === 'p3' ? 'cat' : 'dog', embedding, inputText),
    );
    fs.mkdirSync(path.join(folder, 'history'));
    fs.writeFileSync(path.join(folder, 'history', 'capture-1.jsonl'), jsonLines(PETS.slice(0, 3)));
    fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(flipped));
    return engineAt(folder);
  }

  it('has its changed predictions first in the table, those that broke before all', async () => {
    const rows = await rowsOf(await retrained(), { sort: 'changed' });
    assert.deepEqual(
      [rows[0].id, rows[0].verdict.verdict, rows[0].verdict.label, rows[3].id],
      ['p10', 'fail', 'cat', 'p4'],
    );
    assert.deepEqual(rows[0].history, ['was "cat"', 'tester marked "cat" right']);
  });

  it('has them first in a review too, unless that is to draw a sample', async () => {
    const engine = await retrained();
    const { offer } = (await startReview(engine, { run: 'a' })).step();
    assert.match(offer.why, /an earlier model said/);
    assert.deepEqual(
      retrainingLeads(engine.reviewed)
        .map(({ index }) => engine.corpus.executions[index].id)
        .sort(),
      ['p2', 'p3'],
    );
    const sampling = await startReview(engine, { run: 'b', strategy: 'estimate' });
    assert.match(sampling.step().offer.why, /^It was drawn at random/);
  });
});
