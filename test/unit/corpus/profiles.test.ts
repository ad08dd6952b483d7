import fc from 'fast-check';
import assert from 'node:assert/strict';
import { setAt } from '../../../src/core/corpus/sparse-sets';
import { ProfileIndexer } from '../../../src/node/store/profiles';

const key = fc.oneof(
  fc.constantFrom('a.js:1', 'a.js:2', 'a.js:12:f', '7', 'k', '', 'profile":'),
  fc.string({ unit: 'grapheme', maxLength: 6 }),
);
const count = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom('0', '1', '25', ' 3') },
  fc.constantFrom('-1', '0.5', '1e3', '01', '"1"', 'null', ''),
);
const profile = fc
  .array(fc.tuple(key, count), { maxLength: 6 })
  .map((pairs) => `{${pairs.map(([name, value]) => `${JSON.stringify(name)}:${value}`).join(', ')}}`);
const line = fc
  .tuple(
    profile,
    fc.constantFrom('', '', '"text":"\\"profile\\":{\\"x.js:1\\":1}",', '"deep":{"profile":{"x.js:1":1}},'),
    fc.constantFrom('}', '}', '}\r', ',"profile":{"later":1}}', ''),
  )
  .map(([value, before, after]) => `{"id":"é",${before}"profile": ${value}${after}`);

describe('the shortcut through a profile', () => {
  it('gives what JSON.parse gives, or leaves the line to it', () => {
    let taken = 0;
    fc.assert(
      fc.property(fc.array(line, { maxLength: 8 }), (lines) => {
        const indexer = new ProfileIndexer();
        const expected = [];
        for (const text of lines) {
          const quick = indexer.shortcut(Buffer.from(text));
          if (!quick) continue;
          taken++;
          const { profile: counts, ...rest } = JSON.parse(text);
          assert.deepEqual({ ...quick, profile: undefined }, { ...rest, profile: undefined });
          indexer.add(quick.profile, { file: 'f' });
          expected.push(
            Object.keys(counts)
              .filter((name) => counts[name] > 0)
              .sort(),
          );
        }
        const { profiles, profileKeys } = indexer.build();
        assert.deepEqual(
          expected.map((_, i) => Array.from(setAt(profiles, i), (item) => profileKeys[item]).sort()),
          expected,
        );
      }),
      { seed: 1, numRuns: 1500 },
    );
    assert.ok(taken > 300, `only ${taken} lines took it`);
  });
});
