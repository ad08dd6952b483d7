import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { setAt } from '../../../src/core/corpus/sparse-sets';
import { splitLines } from '../../../src/node/files/lines';
import { readSettings, updateSetting } from '../../../src/node/store/settings-file';
import { engineAt, engineWith, plainRecords } from '../../support/engine';
import { folderWith, jsonLines } from '../../support/files';

const corpusOf = async (files) => (await engineAt(folderWith(files))).corpus;
const idsOf = (corpus) => corpus.executions.map(({ id }) => id);

describe('reading a corpus', () => {
  const records = plainRecords(3);

  it('joins plain and gzipped shards in the order of their numbers', async () => {
    const corpus = await corpusOf({
      'executions-10.jsonl': jsonLines([records[2]]),
      'executions-2.jsonl.gz': gzipSync(jsonLines([records[1]])),
      'executions-1.jsonl': jsonLines([records[0]]),
    });
    assert.deepEqual(idsOf(corpus), ['e0', 'e1', 'e2']);
  });

  it('is not changed by a byte-order mark, CRLF, blank lines, nulls or a missing last newline', async () => {
    const lines = records.map((record) => JSON.stringify({ ...record, stderr: null }));
    const corpus = await corpusOf({ 'executions.jsonl': `\ufeff${lines.join('\r\n \r\n')}` });
    assert.deepEqual(idsOf(corpus), ['e0', 'e1', 'e2']);
    assert.deepEqual([...corpus.costs], [1, 2, 3]);
  });

  it('finds the same lines however the stream is cut', async () => {
    const line = fc.string({ unit: 'grapheme' }).map((text) => JSON.stringify(text));
    await fc.assert(
      fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
        const bytes = Buffer.from(lines.join('\n\n'));
        async function* chunks() {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        }
        const found = [];
        for await (const [text, place] of splitLines(chunks(), 'f')) found.push([text, place.line]);
        assert.deepEqual(
          found,
          lines.map((text, i) => [text, 2 * i + 1]),
        );
      }),
      { seed: 1 },
    );
  });

  it('counts matching executions as many, whether their text is inline or in files', async () => {
    const corpus = await corpusOf({
      'in/é 1.txt': 'same',
      'executions.jsonl': jsonLines([
        { id: 'a', inputText: 'same', outputText: 'out' },
        { id: 'b', input: 'in\\é 1.txt', outputText: 'out' },
        { id: 'other output', inputText: 'same', outputText: 'out!' },
        { id: 'other prediction', inputText: 'same', outputText: 'out', prediction: { label: 'x' } },
        { id: 'no input', outputText: 'out' },
        { id: 'no input either', outputText: 'out' },
      ]),
    });
    assert.deepEqual(corpus.executions[0].copies, ['b']);
    assert.deepEqual([...corpus.weights], [2, 1, 1, 1, 1]);
  });

  it('keeps only what was covered, from a profile or a coverage file', async () => {
    const corpus = await corpusOf({
      'b.info': 'SF:a.js\nDA:1,0\nDA:2,5\nend_of_record\n',
      'executions.jsonl': jsonLines([
        { id: 'a', profile: { 'a.js:1': 3, 'a.js:2': 0 } },
        { id: 'b', coverage: 'b.info' },
      ]),
    });
    const covered = [0, 1].map((index) => [...setAt(corpus.profiles, index)].map((key) => corpus.profileKeys[key]));
    assert.deepEqual(covered, [['a.js:1'], ['a.js:2']]);
  });

  it('sets crashes aside by cause, smallest input first', async () => {
    const crash = (id, inputText, stderr) => ({ id, inputText, exitCode: 2, stderr });
    const { corpus } = await engineWith(
      [
        { id: 'warned', stderr: 'Error: only a warning', exitCode: 0 },
        { id: 'normal', exitCode: 1 },
        crash(
          'long',
          'xxxx',
          'x.js:1\nTypeError: bad at /tmp/a/b.js:12 0xdeadbeef\n    at f (x.js:1:2)\n\nNode.js v20.1.0',
        ),
        crash('short', 'x', 'TypeError: bad at C:\\work\\c.js:7 0x10\n    at f (x.js:1:2)'),
        crash('python', '', 'Traceback (most recent call last):\n  File "a.py", line 3\nKeyError: 7'),
        { id: 'slow', timedOut: true },
        { id: 'killed', signal: 'SIGSEGV' },
      ],
      { capture: { normalExitCodes: [0, 1] } },
    );
    assert.deepEqual(idsOf(corpus), ['warned', 'normal']);
    assert.deepEqual(
      corpus.crashGroups.map(({ cause, crashes }) => [cause, crashes.map(({ id }) => id)]),
      [
        ['exit code 2: TypeError: bad at <path>:<n> <address>, in f (x.js)', ['short', 'long']],
        ['exit code 2: KeyError in a.py', ['python']],
        ['time-out', ['slow']],
        ['signal SIGSEGV', ['killed']],
      ],
    );
  });

  for (const [cost, outputText, expected] of [
    [undefined, 'é\n', 203],
    [{ measure: 'lines', fixed: 1 }, 'a\n\nb', 4],
    [{ measure: 'xml-nodes', fixed: 0 }, '<?xml?><a><!-- <x> --><b/><![CDATA[<y>]]><c></a>', 3],
    [{ measure: 'json-nodes', fixed: 0 }, '{"a": [1, -2.5e3, "x\\"{", null], "b": {}}', 7],
    [{ fixed: 0 }, '', 1],
  ]) {
    it(`costs ${JSON.stringify(outputText)} at ${expected} under ${JSON.stringify(cost)}`, async () => {
      const { corpus } = await engineWith(
        [
          { id: 'a', outputText },
          { id: 'own', outputText, cost: 0.5 },
          { id: 'p', prediction: { label: 'x' } },
        ],
        { cost },
      );
      assert.deepEqual([...corpus.costs], [expected, 0.5, 1]);
    });
  }

  for (const [what, second, message] of [
    ['a malformed line', '{"id": "b",', /executions\.jsonl:3: not valid JSON/],
    ['a line that is no object', '[1]', /:3: .*expected object/],
    ['a missing id', '{}', /:3: "id"/],
    ['a repeated id', '{"id":"a"}', /:3: the id "a" is repeated: it is also at .*executions\.jsonl:1/],
    ['an id that would be rounded', '{"id":1234567890123456789}', /:3: "id": is too long a number/],
    ['a missing file', '{"id":"b","output":"gone.txt"}', /:3: cannot read "gone.txt": there is no such file/],
    ['a path that leaves the corpus', '{"id":"b","input":"../x"}', /:3: the path "..\/x" leaves the corpus/],
    ['an absolute path', '{"id":"b","coverage":"C:\\\\x"}', /:3: the path .* leaves the corpus/],
    ['a cost of 0', '{"id":"b","cost":0}', /:3: "cost": must be above 0/],
    ['a count that is text', '{"id":"b","profile":{"k":"1"}}', /:3: .*"k" is not a number/],
    ['probabilities far from 1', '{"id":"b","prediction":{"label":"x","probabilities":{"x":3}}}', /:3: .*sum to 1/],
  ]) {
    it(`refuses ${what}, with file, line and cause`, () =>
      assert.rejects(corpusOf({ 'executions.jsonl': `{"id":"a"}\n\n${second}\n` }), { name: 'InputError', message }));
  }

  it('refuses a link that leads out of the corpus', async () => {
    const folder = folderWith({ 'executions.jsonl': '{"id":"a","input":"link/secret"}' });
    fs.symlinkSync(folderWith({ secret: 'x' }), path.join(folder, 'link'), 'junction');
    await assert.rejects(engineAt(folder), /:1: the path "link\/secret" leaves the corpus/);
  });

  it('refuses an empty corpus, a folder that is none, cut gzip data and another encoding', async () => {
    await assert.rejects(corpusOf({ 'executions.jsonl': '\n' }), /executions\.jsonl: the corpus is empty/);
    await assert.rejects(corpusOf({}), /not a corpus/);
    await assert.rejects(
      corpusOf({ 'executions.jsonl.gz': gzipSync(jsonLines(records)).subarray(0, 40) }),
      /cut short/,
    );
    await assert.rejects(corpusOf({ 'executions.jsonl': Buffer.from('\ufeff{"id":"a"}', 'utf16le') }), /:1: not UTF-8/);
  });
});

describe('the settings file', () => {
  it('names the line of a mistake', async () => {
    const read = (text) => readSettings(folderWith({ 'carial.json': text }));
    await assert.rejects(read('{\n"cost": {\n"measure": "words"}}'), /carial\.json:3: "cost.measure"/);
    await assert.rejects(read('{\n\n"severity": []}'), /carial\.json:3: .*"severity"/);
    await assert.rejects(read('{\n"cost" 1}'), /carial\.json:2: not valid JSON/);
  });

  it('keeps comments when a setting is updated', async () => {
    const folder = folderWith({ 'carial.json': '\ufeff{\r\n  // mine\r\n  "masks": ["a"],\r\n}' });
    await updateSetting(folder, 'masks', (masks) => [...masks, 'b']);
    assert.deepEqual((await readSettings(folder)).masks, ['a', 'b']);
    assert.match(fs.readFileSync(path.join(folder, 'carial.json'), 'utf8'), /\/\/ mine/);
  });
});
