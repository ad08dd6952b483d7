import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { parseCsv } from '../../../src/node/import/table/csv';
import { jsonLines } from '../../support/files';
import { fromTable, refused } from './importing';

const CLEAN = 'id,input,output,review cost\na,"x, é",one,1250.5\nb,y,two,2\n';
const RECORDS = [
  { id: 'a', inputText: 'x, é', outputText: 'one', cost: 1250.5 },
  { id: 'b', inputText: 'y', outputText: 'two', cost: 2 },
];

describe('a table as people save it', () => {
  const spellings = {
    clean: CLEAN,
    'a byte-order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'semicolons and decimal commas': 'sep=;\nid;input;output;review cost\na;x, é;one;1.250,5\nb;y;two;2\n',
    tabs: 'id\tinput\toutput\treview cost\na\tx, é\tone\t1,250.5\nb\ty\ttwo\t2',
    'title rows': `Output,,,\nSaved by:,someone,,\n\n${CLEAN}`,
    'empty rows and columns': ' ID ,Input Text,OUTPUT,Review_Cost,\n,,,,\na,"x, é",one,1250.5,\n\nb,y,two,2,\n,,,,\n',
    'a space after each comma': 'id, input, output, review cost\na, "x, é", one, 1250.5\nb, y, two, 2\n',
    'a repeated header': CLEAN.replace('b,', 'id,input,output,review cost\nb,'),
    gzip: gzipSync(CLEAN),
    'JSON Lines': `// saved\n${jsonLines(RECORDS)}\n`,
    'a JSON array': JSON.stringify(RECORDS, null, 2),
  };
  for (const [name, text] of Object.entries(spellings)) {
    it(`reads ${name}`, async () => assert.deepEqual((await fromTable(text)).records, RECORDS));
  }

  const faults = [
    ['id,output\r\na,"x\r\ny"\r\n\r\nb,1,2\r\n', /t:5: the row has 3 cells, but the header on line 1 has 2/],
    ['id,output\na,1\nb,"cut', /t:3: a quote is never closed/],
    ['id,output\na,1\na,2\n', /t:3: the id "a" is repeated: it is also on line 2/],
    ['id,output,output\na,1,2\n', /two columns are named "output"/],
    ['id,output,review cost\na,x,"1,234"\n', /t:2: "1,234" in column "review cost" could be thousands or a fraction/],
    ['id,output,review cost\na,x,0\n', /t:2: "cost": must be above 0/],
    ['id,output,review cost\na,x,1\nTotal,,1\n', /t:3: the row is a total/],
    ['left,right\n1,x\n', /no column of outputs or predictions among "left", "right"/],
    ['id,output\n', /has no rows/],
    ['{"output":"x"}\n{"output":', /t:2: not valid JSON/],
    ['input_file,output\ngone.txt,x\n', /t:2: .*gone\.txt: cannot read: there is no such file/],
    ['{"input":{"0":"a","1":"b"},"output":{"0":"x","1":"y"}}', /column by column.*orient="records"/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /is a workbook\. Save the table as CSV/],
    ['PK\x03\x04', /is a workbook/],
  ];
  for (const [text, message] of faults) it(`refuses with ${message}`, () => refused(fromTable(text), message));

  it('gives back any cells that were written, under any delimiter, or says that quotes have two readings', () => {
    const cell = fc.stringMatching(/^[a-c0-9é,;|\t"\r\n ]{0,8}$/);
    const rows = fc.array(fc.tuple(fc.constant('row'), cell, cell), { minLength: 1 });
    const columns = ['id', 'input', 'output'];
    const property = fc.property(rows, fc.constantFrom(',', ';', '\t', '|'), (written, delimiter) => {
      const text = stringify([['A title'], columns, ...written], { delimiter, quoted_match: /[\r\n]/ });
      const read = (quotes?) =>
        parseCsv(text, { file: 't', quotes }, { usual: columns }).rows.map(({ cells }) => Object.values(cells));
      assert.deepEqual(read('enclose'), written);
      try {
        assert.deepEqual(read(), written);
      } catch (error) {
        assert.match(error.message, /--quotes enclose or literal/);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe("a table's columns", () => {
  it('make no failure and no crash of a word for nothing', async () => {
    const rows = ['0', '0.0', 'None', 'N/A', 'FALSE', 'SIGSEGV'].map((word) => `x,${word},${word}\n`);
    const { records } = await fromTable(`output,signal,known failure\n${rows.join('')}`);
    assert.deepEqual(records.flatMap(({ signal, knownFailure }) => [signal, knownFailure]).filter(Boolean), [
      'SIGSEGV',
      'SIGSEGV',
    ]);
  });

  const endings = async (column: string, words: string[], request = {}) => {
    const { records, note } = await fromTable(
      `output,${column}\n${words.map((word) => `x,${word}\n`).join('')}`,
      request,
    );
    return { note, read: records.map(({ signal, timedOut }) => (timedOut ? 'time-out' : signal)) };
  };

  it('tell crashes from normal runs by the words under signal', async () => {
    for (const crash of [
      'Segmentation fault (core dumped)',
      'sigsegv',
      'Killed',
      'OOM_KILLED',
      'crashed',
      '11',
      '-9',
    ]) {
      const { read } = await endings('signal', ['ok', crash, 'no crash', 'Success']);
      assert.deepEqual(read, [undefined, crash, undefined, undefined]);
    }
    assert.deepEqual((await endings('signal', ['timeout', 'none'])).read, ['time-out', undefined]);
  });

  it('ask about a word under signal that may or may not be a crash', async () => {
    await refused(endings('signal', ['SIGSEGV', 'odd']), /t:3: .*also says "odd".*--column signal=NAME/);
    const { read, note } = await endings('signal', ['SIGSEGV', 'odd', 'ok'], { columns: { signal: 'signal' } });
    assert.deepEqual(read, ['SIGSEGV', 'odd', undefined]);
    assert.match(note, /Taken as crashes \(1 row\): "signal" says "odd"/);
  });

  it('name the rows that count as normal though an unused column says otherwise', async () => {
    for (const [column, word] of Object.entries({
      signal: 'kaputt',
      status: 'crashed',
      crashed: 'true',
      return_code: 'segv',
    })) {
      const { read, note } = await endings(column, ['0', word]);
      assert.deepEqual(read, [undefined, undefined]);
      assert.match(note, new RegExp(`Taken as normal runs \\(1 row\\), though "${column}" says "${word}"`));
    }
    assert.doesNotMatch((await endings('topic', ['crashed'])).note, /Taken as/);
  });

  it('say that the standard error of normal runs is left out', async () => {
    const { records, note } = await fromTable('output,exit_code,stderr\nx,0,slow\ny,1,oops\nz,0,\n');
    assert.deepEqual(
      records.map(({ stderr }) => stderr),
      [undefined, 'oops', undefined],
    );
    assert.match(note, /Left out the standard error of 1 execution with/);
  });

  it('are those that the user names, nested ones too, and the rest are listed', async () => {
    const text = jsonLines([{ ask: 'hi', reply: { body: { a: 1 } }, output: 'other', exit_code: 3 }]);
    const { records, note } = await fromTable(text, { columns: { input: 'Ask', output: 'reply.body' } });
    assert.deepEqual(records, [{ id: '1', inputText: 'hi', outputText: '{\n  "a": 1\n}', exitCode: 3 }]);
    assert.match(note, /Not used.*"output"/);
    await refused(fromTable(text, { columns: { input: 'nope' } }), /no column "nope". Its columns are "ask"/);
    await refused(fromTable(text, { columns: { inptu: 'ask' } }), /unknown kind of column "inptu"/);
  });

  it('are found under the names Question and Answer, or Inputs and Outputs', async () => {
    for (const header of ['Question,Answer', 'Inputs,Outputs', 'questions,answers', 'Prompts,Responses']) {
      assert.deepEqual((await fromTable(`${header}\nq,a\n`)).records, [{ id: '1', inputText: 'q', outputText: 'a' }]);
    }
  });

  it("do not take the expected answer for the model's", async () => {
    const first = async (text) => (await fromTable(text)).records[0];
    assert.equal((await first('question,answer,response\nq,gold,given')).outputText, 'given');
    assert.equal((await first('question,answer,expected_answer\nq,given,gold')).outputText, 'given');
    assert.deepEqual(await first('question,answer,prediction\nq,A,B'), {
      id: '1',
      inputText: 'q',
      prediction: { label: 'B' },
    });
    await refused(first('question,answer,model_answer\nq,gold,given'), /no column of outputs/);
  });

  const otherMeanings = {
    cost: [0.5, 0.0002],
    signal: ['buy', -71],
    return_code: [200, 404],
    stderr: [0.01, 0.02],
    coverage: [0.85, 'N/A'],
    profile: ['default', { name: 'x', age: 30 }],
    output_language: ['German', 'pt-BR'],
    vector: ['network', 'local'],
    image: ['https://example.com/a.png', 'https://example.com/b.png'],
    scores: [
      { judge: 0.3, ms: 840 },
      { judge: 0.9, ms: 12 },
    ],
    logits: [
      [1, 2],
      [3, 4, 5],
    ],
  };
  for (const [name, values] of Object.entries(otherMeanings)) {
    it(`are not taken for the name ${name} where it means something else`, async () => {
      const text = jsonLines(values.map((value, i) => ({ prompt: `q${i}`, response: `a${i}`, [name]: value })));
      const { records, note } = await fromTable(text);
      assert.deepEqual(records, [
        { id: '1', inputText: 'q0', outputText: 'a0' },
        { id: '2', inputText: 'q1', outputText: 'a1' },
      ]);
      assert.match(note, new RegExp(`Not used \\(1 column\\): "${name}"`));
    });
  }

  it('are taken for such names where the cells suit them, or the user says so', async () => {
    const text = 'output,return_code,signal,stderr,output_language,profile,cost\nx,1,9,oops,go,"{""a.c:1"": 2}",3\n';
    assert.deepEqual((await fromTable(text, { columns: { cost: 'cost' } })).records, [
      {
        id: '1',
        outputText: 'x',
        exitCode: 1,
        signal: '9',
        stderr: 'oops',
        outputLanguage: 'go',
        profile: { 'a.c:1': 2 },
        cost: 3,
      },
    ]);
  });

  it('may repeat a name that is not used', async () => {
    assert.equal((await fromTable('output,note,note\nx,1,2\n')).executions, 1);
    await refused(fromTable('{"output":"x"}\n{"output":"y","output":"z"}'), /t:2: two columns are named "output"/);
  });

  it('name files, which are taken in with their coverage', async () => {
    const files = { 'in/é 1.md': '# a', 'run.info': 'SF:a.c\nDA:1,2\nend_of_record\n' };
    const { records } = await fromTable('input,output,coverage,label\nin\\é 1.md,,run.info,good\n', {}, files);
    assert.deepEqual(records, [
      { id: 'in/é 1.md', inputText: '# a', inputLanguage: 'markdown', outputText: '', profile: { 'a.c:1': 2 } },
    ]);
  });
});
