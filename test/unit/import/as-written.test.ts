import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../support/files';
import { fromTable, linesIn, refused } from './importing';

const outputsOf = async (...args) => (await fromTable(...args)).records.map(({ outputText }) => outputText);
const pairsOf = async (...args) => (await fromTable(...args)).records.map((one) => [one.inputText, one.outputText]);
const compact = (texts: string[]) => texts.map((text) => text.replace(/\s/g, ''));

describe('JSON values', () => {
  const VALUES = [
    '{"order":9007199254740993,"price":1.10}',
    '{"order":9007199254740992,"price":1.1}',
    '[-0,1E3,1e400,0.10000000000000000001]',
    '{"b":1,"2":2,"1":3}',
    '{"a":1,"a":2}',
    '{"__proto__":[],"toJSON":{}}',
    '[NaN,Infinity,-Infinity,"NaN"]',
    '1.0',
    'NaN',
    'false',
  ];

  it('stay as written, in lines, in an array, and in a nested field', async () => {
    const rows = VALUES.map((value) => `{"output": ${value}}`);
    assert.deepEqual(compact(await outputsOf(rows.join('\n'))), VALUES);
    assert.deepEqual(compact(await outputsOf(`[\n${rows.join(',\n')}\n]`)), VALUES);
    const nested = VALUES.map((value) => `{"reply":{"body":${value}}}`).join('\n');
    assert.deepEqual(compact(await outputsOf(nested, { columns: { output: 'reply.body' } })), VALUES);
  });

  it('stay as written as ids, labels and training items', async () => {
    const text =
      '{"id":12345678901234567891,"text":1.50,"pred":1.10}\n{"id":1.10,"text":2,"pred":1.1}\n{"id":1.1,"text":3,"pred":2.0}';
    const train = '{"id":9007199254740993,"text":[1.0],"label":1.10}';
    const { records, out } = await fromTable(text, { training: 'train' }, { train });
    assert.deepEqual(
      records.map(({ id, inputText, prediction }) => [id, inputText, prediction.label]),
      [
        ['12345678901234567891', '1.50', '1.10'],
        ['1.10', '2', '1.1'],
        ['1.1', '3', '2'],
      ],
    );
    assert.deepEqual(linesIn(out, 'training.jsonl'), [
      { id: '9007199254740993', label: '1.10', inputText: '[\n  1.0\n]' },
    ]);
  });

  it("take Python's NaN for a missing value, and mind none in a column that is not used", async () => {
    const text =
      '{"id":"a","output":"NaN \\" Infinity\\\\","latency":NaN,"loss":-Infinity,"exit_code":NaN,"stderr":NaN}';
    assert.deepEqual((await fromTable(text)).records, [{ id: 'a', outputText: 'NaN " Infinity\\' }]);
    await refused(fromTable('{"output":"x","review_cost":Infinity}'), /t:1: "Infinity" in column "review_cost" is not/);
  });

  it('are laid out as JSON.stringify does, however they were spaced', async () => {
    const values = fc.array(fc.array(fc.jsonValue({ stringUnit: fc.constantFrom(...'a\\",:[]{} \né', 'NaN') })), {
      minLength: 1,
    });
    const property = fc.asyncProperty(values, fc.constantFrom(0, 1, '\t'), async (all, indent) => {
      const text = JSON.stringify(
        all.map((output) => ({ output })),
        null,
        indent,
      );
      assert.deepEqual(
        await outputsOf(text),
        all.map((value) => JSON.stringify(value, null, 2)),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('quotes', () => {
  const ROWS = [
    ['"Hello he said', 'fine'],
    ['plain', 'ok'],
    ['size 5"', 'good'],
    ['last', 'end'],
  ];
  const joined = (rows, delimiter) => [['input', 'output'], ...rows].map((row) => `${row.join(delimiter)}\n`).join('');

  it('swallow no rows of a table with tabs', async () => {
    const { records, note } = await fromTable(joined(ROWS, '\t'));
    assert.deepEqual(
      records.map((one) => [one.inputText, one.outputText]),
      ROWS,
    );
    assert.match(note, /line 2 could open a cell of several lines.*read as text/);
  });

  it('are text where only that reading is valid', async () => {
    const tables = [
      [
        ['"never closed', 'a'],
        ['b', 'c'],
      ],
      [
        ['"opens', 'a'],
        ['say "hi" now', 'b'],
      ],
      [
        ['"opens', 'a'],
        ['b', 'closes"'],
      ],
      [
        ['"Hi" she said', '{"a":"b"}'],
        ['""', '"x""y" z'],
      ],
    ];
    for (const rows of tables) assert.deepEqual(await pairsOf(joined(rows, '\t')), rows);
    for (const rows of tables.slice(0, 3)) assert.deepEqual(await pairsOf(joined(rows, ',')), rows);
  });

  it('enclose some cells and stray in others, in a file that was edited by hand', async () => {
    const text = 'input,output\n"a, b",x\n"Hello,y\nsay "hi" now,z\n';
    assert.deepEqual(await pairsOf(text), [
      ['a, b', 'x'],
      ['"Hello', 'y'],
      ['say "hi" now', 'z'],
    ]);
  });

  it('are asked about where both readings are valid, and read as the user says', async () => {
    const commas = joined(ROWS, ',');
    await refused(fromTable(commas), /t:2: a quote could open a cell of several lines, or be part of the text/);
    assert.deepEqual(await pairsOf(commas, { quotes: 'literal' }), ROWS);
    assert.deepEqual(await outputsOf(commas, { quotes: 'enclose' }), ['good', 'end']);
    await refused(fromTable(`${commas}"a, b",x\n`), /t:2: a quote could open/);

    const tabs = joined(
      [
        ['a', '"yes"'],
        ['b', 'yes'],
      ],
      '\t',
    );
    await refused(fromTable(tabs), /t:2: the quotes could enclose the cell, or be part of its text/);
    assert.deepEqual(await outputsOf(tabs, { quotes: 'literal' }), ['"yes"', 'yes']);
  });

  it('enclose cells of several lines in standard CSV', async () => {
    assert.deepEqual(await outputsOf('input,output\nq,"Hello\nthanks, bye"\n'), ['Hello\nthanks, bye']);
    assert.deepEqual(await outputsOf('output\n"a\nb"\n""\nc\n'), ['a\nb', '', 'c']);
  });

  it('can number millions in one cell', async () => {
    const [output] = await outputsOf(`input,output\nq,"${'""a"",'.repeat(4_000_000)}"\n`);
    assert.equal(output.length, 16_000_000);
  });

  it('give back any cells that were joined with tabs and no quoting, once one quote strays', async () => {
    const cell = fc.stringMatching(/^[ab", ]{0,5}$/);
    const rows = fc.array(
      fc.tuple(
        cell.map((text) => `${text}.`),
        cell,
      ),
    );
    const property = fc.asyncProperty(rows, async (written) => {
      const all = [['5" disk', 'x'], ...written];
      assert.deepEqual(await pairsOf(joined(all, '\t')), all);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('the header row', () => {
  const OWN = 'Source,Translation,Type\nHallo,Hello,word\nWie geht es?,How are you?,question\nDanke,Thanks,text\n';

  it('is the first row, though a cell below holds a usual name', async () => {
    for (const text of [OWN, OWN.replaceAll(',', '\t').replace('Thanks', 'input, output, text')]) {
      await refused(fromTable(text), /no column of outputs or predictions among "Source", "Translation", "Type"/);
      assert.equal((await outputsOf(text, { columns: { output: 'Translation' } })).length, 3);
    }
    assert.deepEqual(await outputsOf('Source,Output\nquestion,answer\na,b', { columns: { input: 'Source' } }), [
      'answer',
      'b',
    ]);
  });

  it('is found under titles by its shape alone, and the titles are listed', async () => {
    const text = `Output of March, checked\nSaved by:,someone,\n\n${OWN}`;
    await refused(fromTable(text), /among "Source", "Translation", "Type"/);
    const { executions, note } = await fromTable(text, { columns: { output: 'Translation' } });
    assert.equal(executions, 3);
    assert.match(note, /Left out above the header: lines 1, 2/);
  });

  it('is asked for where two rows could be it, and is the one that the user names', async () => {
    const text = 'Word,Meaning\nquestion,answer\na,b\n';
    await refused(fromTable(text), /could be on line 1 or on line 2.*--header-row 1 or 2/);
    assert.deepEqual(await outputsOf(text, { headerRow: 2 }), ['b']);
    assert.deepEqual(await outputsOf(text, { headerRow: 1, columns: { output: 'Meaning' } }), ['answer', 'b']);
    assert.deepEqual(await outputsOf(text, { headerRow: 0, columns: { output: 'Column 2' } }), [
      'Meaning',
      'answer',
      'b',
    ]);
    await refused(fromTable(text, { headerRow: 9 }), /has no column names on line 9/);
  });
});

describe('a line that gives no row', () => {
  it('is listed, in a table and in a training table', async () => {
    const noteOn = async (...args) => (await fromTable(...args)).note;
    assert.match(await noteOn('input,output\na,b\n,\ninput,output\n'), /empty: line 3\n.*header: line 4/);
    assert.match(await noteOn('output\na\n\nb\n'), /empty: line 3/);
    assert.match(await noteOn('{"output":"a"}\n# {"output":"b"}\n'), /comment: line 2/);
    const train = 'Title\ntext,label\nx,a\n';
    assert.match(
      await noteOn('text,pred\ny,a', { training: 'train' }, { train }),
      /training table: Left out above the header/,
    );
  });

  it('is no row of one column that happens to hold its name, or a code fence', async () => {
    assert.deepEqual(await outputsOf('output\na\noutput\n```\n'), ['a', 'output', '```']);
  });
});

describe('a table that LibreOffice saved', () => {
  const saved = (name) => fs.readFileSync(path.join(ROOT, 'test', 'fixtures', 'libreoffice', name));
  const RECORDS = [
    { id: '007', inputText: 'Is the café open?', outputText: 'It’s open – until 6', cost: 1.5 },
    { id: '8', inputText: '"Hello he said', outputText: 'Two lines,\nand a "quote"', cost: 2 },
    { id: '9', inputText: 'A disk of 5"', outputText: '€1.10; no more', cost: 3 },
    { id: '10', inputText: 'Tea, please', outputText: '', cost: 4 },
  ];
  const encodings = {
    'comma-utf-8.csv': undefined,
    'tab-all-quoted.tsv': undefined,
    'tab-utf-16.txt': undefined,
    'semicolon-windows-1252.csv': 'windows-1252',
  };
  for (const [name, encoding] of Object.entries(encodings)) {
    it(`is read from ${name}`, async () =>
      assert.deepEqual((await fromTable(saved(name), { encoding })).records, RECORDS));
  }

  it('follows a byte-order mark of either order, whatever is named', async () => {
    for (const bytes of [saved('tab-utf-16.txt'), saved('tab-utf-16.txt').swap16()]) {
      assert.deepEqual((await fromTable(bytes, { encoding: 'windows-1252' })).records, RECORDS);
    }
  });

  it('is refused in an encoding that is not marked or named', async () => {
    await refused(fromTable(saved('semicolon-windows-1252.csv')), /t: is not UTF-8 text. Name its encoding/);
    const unmarked = Buffer.from('input,output\na,b\n', 'utf16le');
    await refused(fromTable(unmarked), /t: is not UTF-8 text. Name its encoding/);
    assert.deepEqual(await outputsOf(unmarked, { encoding: 'utf-16le' }), ['b']);
  });

  it('serves as a training table, in an encoding of its own', async () => {
    for (const [name, encoding] of [['labels-utf-16.txt'], ['labels-windows-1252.csv', 'windows-1252']]) {
      const request = { training: 'train', trainingReading: { encoding } };
      const { out, records } = await fromTable('text,pred\nthé vert,Thé\n', request, { train: saved(name) });
      assert.equal(records[0].inputText, 'thé vert');
      assert.deepEqual(linesIn(out, 'training.jsonl'), [
        { id: 'a', label: 'Café', inputText: 'Crème brûlée' },
        { id: 'b', label: 'Thé', inputText: '"Green", loose' },
      ]);
    }
  });
});
