import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { defaultSettings } from '../../../src/core/settings/settings';
import { piecesOf, readCacheFile } from '../../../src/node/files/cache';
import { pack, unpack } from '../../../src/node/store/packed';
import { readCorpus } from '../../../src/node/store/read-corpus';
import { corpusWith, folderWith } from '../../support/files';

const file = path.join(folderWith(), 'value');
const throughFile = (value) => {
  fs.writeFileSync(file, Buffer.concat([...piecesOf(value)]));
  return readCacheFile(file);
};

const plain = ({ id, copies, input, output, embedding }) => ({
  ...{ id, copies, embedding: embedding && [...embedding] },
  texts: [input, output].map((content) => content && [content.text(), content.bytes, content.hash, content.language]),
});

describe('a cache file', () => {
  it('gives back any value, with arrays of several pieces', () => {
    const large = new Uint32Array(3_000_000).map((_, i) => i).subarray(1);
    assert.deepEqual(throughFile({ large, bytes: Buffer.from('é') }), { large, bytes: Buffer.from('é') });
    const values = fc.anything({ withMap: true, withTypedArray: true }).filter((v) => !/Clamped/.test(fc.stringify(v)));
    fc.assert(
      fc.property(values, (value) => assert.deepEqual(throughFile(value), value)),
      { seed: 1 },
    );
  });

  it('is refused when any byte is changed, or it is cut anywhere', () => {
    const whole = Buffer.concat([...piecesOf({ name: 'x', numbers: new Float64Array([1, 2]) })]);
    for (let at = 0; at < whole.length; at++) {
      for (const bytes of [whole.subarray(0, at), whole.map((byte, i) => (i === at ? byte ^ 1 : byte))]) {
        fs.writeFileSync(file, bytes);
        assert.throws(() => readCacheFile(file));
      }
    }
  });
});

describe('a corpus in memory', () => {
  const text = fc.oneof(
    fc.constantFrom('', 'é😀'),
    fc.nat(5).map((at) => `${'a'.repeat(at)}b${'a'.repeat(200 - at)}`),
  );
  const record = fc.record(
    { inputText: text, outputText: text, outputLanguage: fc.constant('html'), embedding: fc.tuple(fc.nat(), fc.nat()) },
    { requiredKeys: [] },
  );

  it('counts as copies just those with the same input and output, and comes back whole from the cache', async () => {
    const property = fc.asyncProperty(
      fc.array(record, { minLength: 1, maxLength: 40, size: 'max' }),
      async (records) => {
        const folder = corpusWith(records.map((fields, i) => ({ id: `e${i}`, ...fields })));
        const corpus = await readCorpus(folder, defaultSettings());
        records.forEach(({ inputText, outputText }, i) => {
          const first = records.findIndex((other) => other.inputText === inputText && other.outputText === outputText);
          const { id, input, output } = corpus.executions[corpus.indexOf.get(`e${i}`)];
          assert.deepEqual(
            [id, input?.text(), output?.text()],
            [`e${inputText === undefined ? i : first}`, inputText, outputText],
          );
        });
        assert.deepEqual(unpack(throughFile(pack(corpus))).executions.map(plain), corpus.executions.map(plain));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('keeps texts larger than a slab, and half a surrogate pair', async () => {
    const texts = ['é'.repeat(1_500_000), 'x'.repeat(5_000_000), '€'.repeat(1_000_000), 'end', '\ud83d'];
    const folder = corpusWith(texts.map((outputText, id) => ({ id, outputText })));
    const corpus = await readCorpus(folder, defaultSettings());
    assert.ok(corpus.executions.every(({ output }, i) => output.text() === texts[i]));
    assert.equal(pack(corpus), undefined);
  });
});
