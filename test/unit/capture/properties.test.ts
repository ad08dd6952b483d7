import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { parseExitCodes } from '../../../src/core/base/command-line';
import { parseShard, shardOf, shardSuffix } from '../../../src/core/base/shard';
import { parsePrediction } from '../../../src/core/corpus/record';
import { readSettings, updateSetting } from '../../../src/node/store/settings-file';
import { folderWith } from '../../support/files';

const SEED = { seed: 1 };

describe('whatever is typed or printed for a capture', () => {
  it('is a shard only from 1 to its count, and is known again by its file', () => {
    const property = fc.property(fc.nat(12), fc.nat(12), (index, count) => {
      const parse = () => parseShard(`${index}/${count}`);
      if (index < 1 || index > count) assert.throws(parse, { name: 'InputError' });
      else assert.deepEqual(shardOf(`executions${shardSuffix(parse())}.jsonl.gz`), { index, count });
    });
    fc.assert(property, SEED);
  });

  it('gives back the exit codes, with 0', () => {
    const codes = fc.uniqueArray(fc.integer({ min: 1 }));
    const property = fc.property(codes, fc.constantFrom(',', ', ', ' '), (all, between) =>
      assert.deepEqual(parseExitCodes(all.join(between)), [0, ...all]),
    );
    fc.assert(property, SEED);
  });

  it('is a prediction with a label, or is refused', () => {
    const fields = { label: fc.jsonValue(), probabilities: fc.oneof(fc.jsonValue(), fc.constant({ a: 0.2, b: 0.8 })) };
    const objects = fc.record(fields, { requiredKeys: [] }).map((value) => JSON.stringify(value));
    const property = fc.property(fc.oneof(fc.string(), fc.json(), objects), (printed) => {
      try {
        assert.match(parsePrediction(printed).prediction!.label, /./s);
      } catch (error) {
        if (error.name !== 'InputError') throw error;
      }
    });
    fc.assert(property, { ...SEED, numRuns: 300 });
  });

  it('is not recorded beside a second setting of the same name, which would hide it', () =>
    assert.rejects(
      updateSetting(folderWith({ 'carial.json': '{"capture": {},\n"capture": {}}' }), 'capture', () => ({
        gzip: true,
      })),
      /carial.json:2: "capture" is given twice/,
    ));

  it('is recorded in any layout of carial.json, whose other settings stay', async () => {
    const folder = folderWith();
    const gap = fc.constantFrom('', ' ', '\r\n', '/* { */', '// "\n');
    const command = fc.array(fc.string({ unit: 'grapheme' }), { minLength: 1 });
    const property = fc.asyncProperty(gap, fc.constantFrom('', ','), command, async (space, comma, words) => {
      const text = ['\uFEFF', '{', '"masks"', ':', '["a"]', comma, '}', ''].join(space);
      fs.writeFileSync(path.join(folder, 'carial.json'), text);
      await updateSetting(folder, 'capture', () => ({ command: words }));
      const { masks, capture } = await readSettings(folder);
      assert.deepEqual([masks, capture!.command], [['a'], words]);
    });
    await fc.assert(property, { ...SEED, numRuns: 30 });
  });
});
