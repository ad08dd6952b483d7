import fc from 'fast-check';
import assert from 'node:assert/strict';
import path from 'node:path';
import { LineCounts } from '../../../src/core/coverage/coverage';
import { normalisePath } from '../../../src/core/coverage/paths';
import { visitXml } from '../../../src/core/coverage/xml';
import { profileOf } from './parse';

const SEED = { seed: 1 };

describe('the parts of the coverage readers', () => {
  it('count lines as a map would, in any order', () => {
    const rows = fc.array(fc.tuple(fc.constantFrom('add', 'raise'), fc.nat(15), fc.nat(9)));
    const property = fc.property(rows, fc.boolean(), (all, isSorted) => {
      const [counts, expected, found] = [new LineCounts(), new Map(), new Map()];
      for (const [how, line, count] of isSorted ? [...all.toSorted((a, b) => a[1] - b[1]), ...all] : all) {
        counts[how](line, count);
        const before = expected.get(line) ?? 0;
        expected.set(line, how === 'add' ? before + count : Math.max(before, count));
      }
      counts.forEach((count, line) => found.set(line, count));
      assert.deepEqual([counts.size, [...found]], [expected.size, [...expected]]);
    });
    fc.assert(property, SEED);
  });

  it('read an LCOV line alike, be it plain or not', () => {
    const ending = fc.constantFrom('\n', '\r\n', ' \n', ',checksum\n');
    const property = fc.property(fc.integer({ min: 1 }), fc.bigInt(1n, 2n ** 64n), ending, (line, count, end) =>
      assert.deepEqual(profileOf(`SF:a\nDA:${line},${count}${end}end_of_record`), { [`a:${line}`]: Number(count) }),
    );
    fc.assert(property, SEED);
  });

  it('give back any XML text, as an attribute, escaped or in CDATA', () => {
    const inner = fc.string({ unit: fc.constantFrom(...`<>&"'é😀\x1b ]`, '&lt;', '<!--', '<!ENTITY') });
    const property = fc.property(inner, (middle) => {
      const written = `(${middle})`;
      fc.pre(!written.includes(']]>'));
      const escaped = written.replace(/[^\w ]/gu, (c) =>
        c === '&' ? '&amp;' : `&#x${c.codePointAt(0)!.toString(16)};`,
      );
      const text = `<a b="${escaped}">${escaped}<!-- <c> --><![CDATA[${written}]]></a>`;
      const found: unknown[] = [];
      visitXml(
        { file: 'f', text },
        { element: ({ attributes }) => found.push(attributes.b), text: (_, content) => found.push(content) },
      );
      assert.deepEqual(found, [written, written, written]);
    });
    fc.assert(property, SEED);
  });

  it('spell any relative path as POSIX would, with either slash', () => {
    const steps = fc.array(fc.constantFrom('a', 'b c', '.', '..', ''));
    const property = fc.property(steps, fc.constantFrom('/', '\\'), (middle, slash) => {
      const all = ['.', ...middle, 'x.c'];
      assert.equal(normalisePath(all.join(slash)), path.posix.normalize(all.join('/')));
    });
    fc.assert(property, SEED);
  });
});
