import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../../src/core/base/collections';
import { mean } from '../../../src/core/base/statistics';
import { predictionsApi } from '../../../src/node/engine/predictions';
import { fromToken, keyOf, toToken } from '../../../src/node/labels/export';
import { holds, TICKETS } from '../../support/classifier';
import { engineAt, engineWith, judge } from '../../support/engine';
import { copyOf, folderWith, jsonLines, parseJsonLines, truthOf } from '../../support/files';

const { exportSubset, exportTraining, importLabels, labelQuestions } = predictionsApi;

const RECORDS = [
  { id: '007', inputText: '=HYPERLINK("x")', prediction: { label: 'Spam' } },
  { id: '7', inputText: 'two\r\nlines; "quoted"', prediction: { label: '1' } },
  { id: '-3', inputText: 'café', prediction: { label: '+1' } },
];

const NOTHING_ELSE = { blank: 0, known: 0, replaced: 0, kept: 0, disputed: 0, notes: [] };

const fileWith = (text: string) => path.join(folderWith({ 'labels.csv': text }), 'labels.csv');
const labelsIn = ({ reviewed, corpus }) =>
  Object.fromEntries(
    [...reviewed.state.verdicts.values()].map(({ index, label }) => [corpus.executions[index].id, label]),
  );

async function exported(engine, options = {}): Promise<Record<string, string>[]> {
  const file = path.join(folderWith(), 'subset.csv');
  await exportSubset(engine, { file, size: 3, ...options });
  return parse(fs.readFileSync(file), { columns: true, bom: true });
}

describe('labelling elsewhere', () => {
  it('keeps the probabilities of the draws, so that the estimate holds', async () => {
    const truth = truthOf(TICKETS);
    const intervals = [];
    const engine = await engineAt(copyOf(TICKETS));
    for (const seed of range(20)) {
      const rows = (await exported(engine, { size: 60, seed })).map((row) => ({
        ...row,
        label: truth.get(row.id).label,
      }));
      await importLabels(engine, { file: fileWith(stringify(rows.reverse(), { header: true })) });
      assert.equal(engine.reviewed.lastStrategy().name, 'estimate');
      assert.ok([...engine.reviewed.state.verdicts.values()].every(({ selection }) => selection.probability > 0));
      intervals.push(engine.reviewed.model().accuracy());
      engine.reviewed.undo();
    }
    assert.ok(mean(intervals.map((interval) => Number(holds(interval, 0.87)))) >= 0.85);
    assert.ok(mean(intervals.map(({ low, high }) => high - low)) < 0.12);
  });

  it('exports no formula and no prediction, and survives what a spreadsheet does to ids and labels', async () => {
    const engine = await engineWith(RECORDS);
    const rows = await exported(engine);
    assert.deepEqual(Object.keys(rows[0]), ['id', 'label', 'inputText', 'selection']);
    assert.ok(rows.flatMap(Object.values).every((cell) => cell === '-3' || !/^[=+@-]/.test(cell)));
    const typed = { '007': ['7', ' spam '], '7': ['7', '1,0'], '-3': ['-3', 'SPAM'] };
    const saved = rows.map(({ id, selection }) => [...typed[id], selection]);
    const text = `\ufeffLabels for March\r\n${stringify([['ID', 'Label', 'Selection'], ...saved, ['', '', '']], { delimiter: ';', record_delimiter: '\r\n' })}`;
    await assert.rejects(importLabels(engine, { file: fileWith(text) }), /could be any of "\+1", "1"/);
    const file = fileWith(text.replace('1,0', '1'));
    assert.deepEqual(await importLabels(engine, { file }), {
      ...NOTHING_ELSE,
      passes: 2,
      failures: 1,
      notes: ['Left out above the header: line 1', 'Left out as empty: line 6'],
    });
    assert.deepEqual(labelsIn(engine), { '007': 'Spam', '7': '1', '-3': 'Spam' });
    assert.equal((await importLabels(engine, { file })).known, 3);
  });

  it('takes a plain table of ids and labels, as no sample', async () => {
    const engine = await engineWith(RECORDS);
    const imported = await importLabels(engine, { file: fileWith('id,true_label\n007,ham\n7,\n'), newLabels: true });
    assert.deepEqual(imported, { ...NOTHING_ELSE, passes: 0, failures: 1, blank: 1 });
    assert.deepEqual(engine.reviewed.state.verdicts.get(0).selection, { move: 'imported' });
  });

  it('takes the spellings of a new label for one', async () => {
    const engine = await engineWith(RECORDS);
    await importLabels(engine, { file: fileWith('id,label\n007,ham\n7,Ham\n'), newLabels: true });
    assert.deepEqual(labelsIn(engine), { '007': 'ham', '7': 'ham' });
  });

  it('lists the new labels of a table without logging them', async () => {
    const engine = await engineWith(RECORDS);
    const { newLabels } = await labelQuestions(engine, { file: fileWith('id,label\n007,ham\n7,Ham\n-3,spam') });
    assert.deepEqual(newLabels, ['ham']);
    assert.equal(engine.log.entries.length, 0);
  });

  it('takes the actual label, and not the prediction beside it', async () => {
    const engine = await engineWith(RECORDS);
    await importLabels(engine, { file: fileWith('id,label,actual\n7,1,Spam') });
    const { notes } = await importLabels(engine, { file: fileWith('id,label,y_true\n-3,+1,Spam') });
    assert.deepEqual(labelsIn(engine), { '7': 'Spam', '-3': 'Spam' });
    assert.deepEqual(notes, ['The labels are read from "y_true". Not used: "label"']);
  });

  it('reads long ids as written, NaN as no label, and every row past a stray quote', async () => {
    const ids = ['9007199254740992', '9007199254740993', '3'];
    const records = ids.map((id, i) => ({ id, inputText: id, prediction: { label: i ? 'a' : 'b' } }));
    const json = await engineWith(records);
    const lines = `{"id":${ids[1]},"label":"b"}\n{"id":${ids[0]},"label":NaN}\n{"id":3.0,"label":"a"}`;
    assert.equal((await importLabels(json, { file: fileWith(lines) })).blank, 1);
    assert.deepEqual(labelsIn(json), { [ids[1]]: 'b', 3: 'a' });

    const tabs = await engineWith(records);
    await importLabels(tabs, { file: fileWith(`id\ttext\tlabel\n${ids[0]}\t"Hi\ta\n${ids[1]}\tx\tb\n3\t5"\tb\n`) });
    assert.deepEqual(labelsIn(tabs), { [ids[0]]: 'a', [ids[1]]: 'b', 3: 'b' });
  });

  it('brings back the label written beside each exported row, whatever the ids and texts', async () => {
    const awkward = fc.constantFrom(
      '007',
      '7',
      '7.0',
      '=A1',
      "'=A1",
      '-',
      'a,b',
      'a;b',
      '"',
      'x\ny',
      'é',
      'É',
      '\u200b',
      '#',
      '1e3',
    );
    const text = fc.oneof(awkward, fc.string({ unit: 'binary', minLength: 1, maxLength: 6 }));
    const row = fc.record({
      id: text.filter((id) => id === id.trim()),
      inputText: text,
      label: fc.constantFrom('a', 'b'),
    });
    const rows = fc.uniqueArray(row, { selector: ({ id }) => id, minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(rows, fc.constantFrom(',', ';', '\t'), async (all, delimiter) => {
      const predictions = all.map(({ id, inputText }, i) => ({
        id,
        inputText: `${inputText} ${i}`,
        prediction: { label: 'a' },
      }));
      const engine = await engineWith(predictions);
      const labelled = (await exported(engine, { size: 9 })).map((one) => ({
        ...one,
        label: all[Number(one.inputText.at(-1))].label,
      }));
      await importLabels(engine, { file: fileWith(stringify(labelled, { header: true, delimiter })), newLabels: true });
      assert.deepEqual(labelsIn(engine), Object.fromEntries(all.map(({ id, label }) => [id, label])));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('logs all of any table, or none of it with a message that names the file', async () => {
    const engine = await engineWith(RECORDS);
    const cell = fc.oneof(
      fc.constantFrom('7', '007', 'Spam', '1', '', '"', '{', 'id', 'a:b:1:1::c'),
      fc.string({ maxLength: 4 }),
    );
    const lines = fc.array(fc.array(cell, { minLength: 2, maxLength: 3 }).map(String), { maxLength: 3 });
    const property = fc.asyncProperty(
      fc.constantFrom('id,label', 'id,label,selection', ''),
      lines,
      async (header, rows) => {
        const before = engine.log.entries.length;
        const logged = await importLabels(engine, { file: fileWith([header, ...rows].join('\n')) }).then(
          ({ passes, failures }) => passes + failures,
          (error) => (assert.match(String(error), /^InputError: .*labels\.csv/), 0),
        );
        assert.equal(engine.log.entries.length, before + logged);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('refuses a faulty table by file and line, and logs nothing of it', async () => {
    const engine = await engineWith(RECORDS);
    const token = (await exported(engine)).find(({ id }) => id === '007').selection;
    const faults = {
      'id,label\n7,1\n007,ham': /labels\.csv:3: "ham" is not one of the labels/,
      'id,label\n7,1\nnope,1': /:3: no execution .* "nope"/,
      'id,label\n7,1\n7,Spam': /:3: "7" is labelled "Spam" here, but "1" at .*:2/,
      'id,label\n,1': /:2: the row has a label but no id/,
      'id,verdict\n7,pass': /has no column "label"/,
      'id,label\n7,': /the column "label" is empty/,
      'id,label,selection\n7,1,0.5': /:2: "0.5" in column "selection" is not as it was exported/,
      [`id,label,selection\n-3,1,${token}`]: /:2: the selection beside "-3" is that of "007"/,
      [`id,label,selection\n007,1,${token}x`]: /:2: .* its input has changed/,
    };
    for (const [text, message] of Object.entries(faults))
      await assert.rejects(importLabels(engine, { file: fileWith(text) }), message);
    assert.equal(engine.log.entries.length, 0);
  });

  it('writes over neither a table of labels nor the corpus', async () => {
    const engine = await engineWith(RECORDS);
    await assert.rejects(exportSubset(engine, { file: fileWith('work'), size: 1 }), /it exists/);
    const file = path.join(engine.folder, 'training.jsonl');
    await assert.rejects(exportTraining(engine, { file, overwrite: true }), /part of the corpus/);
  });

  it('leaves the labels -1 and +1 as they are in a CSV of training items', async () => {
    const engine = await engineWith(
      ['-1', '+1'].map((label, i) => ({ id: `e${i}`, inputText: `${label}+cmd()`, prediction: { label } })),
    );
    judge(engine, { id: 'e0', verdict: 'pass' }, { id: 'e1', verdict: 'pass' });
    const file = path.join(folderWith(), 'more.csv');
    await exportTraining(engine, { file });
    assert.equal(fs.readFileSync(file, 'utf8'), "\ufeffid,label,inputText\ne0,-1,'-1+cmd()\ne1,+1,'+1+cmd()\n");
  });

  it('exports the true labels that are known and sure, as training items', async () => {
    const engine = await engineWith(RECORDS);
    const file = path.join(folderWith(), 'more.jsonl');
    await assert.rejects(exportTraining(engine, { file }), /no true label is known/);
    judge(
      engine,
      { id: '7', verdict: 'fail', label: 'Spam' },
      { id: '007', verdict: 'pass', unsure: true },
      { id: '-3', verdict: 'fail' },
    );
    await exportTraining(engine, { file });
    assert.equal(
      fs.readFileSync(file, 'utf8'),
      jsonLines([{ id: '7', label: 'Spam', inputText: RECORDS[1].inputText }]),
    );
    await exportTraining(engine, { file, overwrite: true, unsure: true });
    assert.deepEqual(
      parseJsonLines(fs.readFileSync(file, 'utf8')).map(({ id }) => id),
      ['7', '007'],
    );
  });
});

describe('labels that differ from verdicts', () => {
  const file = fileWith('id,label\n007,1\n7,1\n-3,Spam\n');
  async function judged() {
    const engine = await engineWith(RECORDS);
    judge(engine, { id: '007', verdict: 'pass' }, { id: '7', verdict: 'fail' });
    return engine;
  }

  it('are refused, and named, until the user chooses', async () => {
    const engine = await judged();
    await assert.rejects(
      importLabels(engine, { file }),
      /labels\.csv:2: "007" is labelled "1", but you marked it "Spam", and 1 more label differs.*--differing/,
    );
    assert.deepEqual((await labelQuestions(engine, { file })).differing, [
      '"007" is labelled "1", but you marked it "Spam"',
      '"7" is labelled "1", but you marked it wrong',
    ]);
    assert.equal(engine.log.entries.length, 2);
  });

  it('replace them or leave them, and say so', async () => {
    const [replacing, keeping] = [await judged(), await judged()];
    const replaced = await importLabels(replacing, { file, differing: 'replace' });
    assert.deepEqual(replaced, { ...NOTHING_ELSE, passes: 1, failures: 2, replaced: 2 });
    assert.deepEqual(labelsIn(replacing), { '007': '1', '7': '1', '-3': 'Spam' });
    const kept = await importLabels(keeping, { file, differing: 'keep' });
    assert.deepEqual(kept, { ...NOTHING_ELSE, passes: 0, failures: 1, kept: 2 });
    assert.deepEqual(labelsIn(keeping), { '007': 'Spam', '7': undefined, '-3': 'Spam' });
  });

  it('replace an unsure verdict, and add to a failure without losing what else it said', async () => {
    const engine = await engineWith(RECORDS);
    const failure = { verdict: 'fail', symptoms: ['rude'], severity: 'blocker', note: 'see ticket' };
    judge(engine, { id: '007', verdict: 'pass', unsure: true }, { id: '-3', ...failure });
    assert.equal((await importLabels(engine, { file })).replaced, 1);
    const { symptoms, severity, label, entry } = engine.reviewed.state.verdicts.get(2);
    assert.deepEqual([symptoms, severity, entry.note, label], [['rude'], 'blocker', 'see ticket', 'Spam']);
  });

  it("stand beside another reviewer's, as a disagreement", async () => {
    const other = await engineAt((await judged()).folder, 'second');
    assert.deepEqual(await importLabels(other, { file }), { ...NOTHING_ELSE, passes: 1, failures: 2, disputed: 2 });
    assert.equal(other.reviewed.state.disagreements().length, 2);
    assert.equal((await importLabels(other, { file })).known, 3);
  });
});

describe('a selection token', () => {
  const place = { file: 'labels.csv', line: 2 };

  it('gives back exactly how a row was drawn', () => {
    const probability = fc.option(fc.double({ min: Number.MIN_VALUE, max: 1, noNaN: true }), { nil: undefined });
    const circumstances = fc.record({
      selection: fc.record({
        strategy: fc.constantFrom('estimate', 'cos-dist'),
        move: fc.constant('survey'),
        probability,
      }),
      setup: fc.record({
        seed: fc.integer({ min: 0, max: 1e15 - 1 }),
        plannedReviews: fc.integer({ min: 1, max: 10_000 }),
      }),
    });
    const property = fc.property(fc.string(), circumstances, (id, { selection, setup }) => {
      const execution = { id, copies: [] };
      assert.deepEqual(fromToken(toToken(execution, { selection, setup }), place), {
        key: keyOf(execution),
        circumstances: { selection: { ...selection }, setup: { ...setup } },
      });
    });
    fc.assert(property, { seed: 1 });
  });

  it('is refused if a number in it could not have been exported', () => {
    for (const numbers of [`${'9'.repeat(400)}:5:0.5`, '1:0:0.5', '1:5:0', '1:5:1.5', '1:5:e'])
      assert.throws(
        () => fromToken(`estimate:survey:${numbers}:k_k`, place),
        /labels\.csv:2: .* not as it was exported/,
      );
  });
});
