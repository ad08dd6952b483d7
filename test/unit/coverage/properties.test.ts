import fc from 'fast-check';
import assert from 'node:assert/strict';
import { toProfile } from '../../../src/core/coverage/coverage';
import { parseCoverage } from '../../../src/core/coverage/parse';
import { createPathMapper, normalisePath } from '../../../src/core/coverage/paths';
import { plainScript } from '../../../src/core/coverage/v8-script';

const SEED = { seed: 1, numRuns: 100 };
const LINES = 12;
const sources = {
  nameOf: (name) => name.replace('file:', ''),
  exists: () => false,
  script: (url) => plainScript(url, 'x\n'.repeat(LINES)),
};
const parse = (text) => parseCoverage('report', text, sources);

const escaped = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const each = (items, write) => items.map(write).join('');
const keyed = (items, write) => Object.fromEntries(items.map((item, i) => [i, write(item)]));

/** Each writes one file's rows of [line, count]. */
const WRITERS = {
  lcov: (name, rows) => `SF:${name}\n${each(rows, (row) => `DA:${row}\n`)}end_of_record`,
  go: (name, rows) => `mode: count${each(rows, ([n, count]) => `\n${name}:${n}.1,${n}.5 1 ${count}`)}`,
  cobertura: (name, rows) =>
    `<coverage><class filename="${escaped(name)}">${each(rows, ([n, count]) => `<line number="${n}" hits="${count}"/>`)}</class></coverage>`,
  clover: (name, rows) =>
    `<coverage><project><file name="${escaped(name)}">${each(rows, ([n, count]) => `<line num="${n}" count="${count}"/>`)}</file></project></coverage>`,
  jacoco: (name, rows) =>
    `<report><package name=""><sourcefile name="${escaped(name)}">${each(rows, ([n, count]) => `<line nr="${n}" ci="${count}"/>`)}</sourcefile></package></report>`,
  istanbul: (name, rows) =>
    JSON.stringify({
      [name]: { statementMap: keyed(rows, ([line]) => ({ start: { line } })), s: keyed(rows, ([, count]) => count) },
    }),
  coveragepy: (name, rows) => {
    const where = (ran) => rows.filter(([, count]) => count > 0 === ran).map(([n]) => n);
    return JSON.stringify({
      meta: {},
      files: { [name]: { executed_lines: where(true), missing_lines: where(false) } },
    });
  },
  gcov: (file, rows) =>
    JSON.stringify({
      format_version: '2',
      files: [{ file, lines: rows.map(([line_number, count]) => ({ line_number, count })) }],
    }),
  llvm: (filename, rows) => {
    const segments = rows.flatMap(([n, count]) => [
      [n, 1, count, true, true, false],
      [n, 5, 0, false, false, false],
    ]);
    return JSON.stringify({ type: 'llvm.coverage.json.export', data: [{ files: [{ filename, segments }] }] });
  },
  v8: (name, rows) => {
    const blocks = rows.map(([n, count]) => ({ startOffset: 2 * n - 2, endOffset: 2 * n - 1, count }));
    const whole = { startOffset: 0, endOffset: 2 * LINES, count: 0 };
    return JSON.stringify({
      result: [{ url: `file:${name}`, functions: [{ functionName: '', ranges: [whole, ...blocks] }] }],
    });
  },
};

const names = fc.stringMatching(/^[a-z][a-zé &<>",:']{0,8}\.c$/);
const rowLists = fc
  .uniqueArray(fc.tuple(fc.integer({ min: 1, max: LINES }), fc.oneof(fc.constant(0), fc.nat())), {
    minLength: 1,
    selector: ([n]) => n,
  })
  .map((rows) => rows.sort(([a], [b]) => a - b))
  .filter((rows) => rows.some(([, count]) => count > 0));

for (const [format, write] of Object.entries(WRITERS)) {
  describe(`any ${format} report`, () => {
    it('gives back the lines that were written', () => {
      const countOf = (count) => (format === 'jacoco' || format === 'coveragepy' ? 1 : count);
      const property = fc.property(names, rowLists, (name, rows) => {
        const coverage = parse(write(name, rows));
        const expected = rows.filter(([, count]) => count > 0).map(([n, count]) => [`${name}:${n}`, countOf(count)]);
        assert.deepEqual([coverage.format, toProfile(coverage)], [format, Object.fromEntries(expected)]);
      });
      fc.assert(property, SEED);
    });

    it('is refused wherever it is cut', () => {
      const property = fc.property(names, rowLists, fc.nat(), (name, rows, at) => {
        const text = write(name, rows);
        const cut = text.slice(0, at % text.length);
        // A Go profile has no end mark, so a cut after a whole row cannot show.
        fc.pre(format !== 'go' || !/ 1 \d+\n?$/.test(cut));
        assert.throws(() => parse(cut), { name: 'InputError', message: /^report/ });
      });
      fc.assert(property, SEED);
    });

    it('is read or refused, and never crashes, when a part is overwritten', () => {
      const junk = fc.constantFrom('', 'null', '-', '"', '[]', '{}', '<', '\n', '1e999', '0');
      const property = fc.property(rowLists, fc.nat(), fc.nat(12), junk, (rows, at, length, inserted) => {
        const text = write('a.c', rows);
        const start = at % text.length;
        try {
          const counts = Object.values(toProfile(parse(text.slice(0, start) + inserted + text.slice(start + length))));
          assert.ok(counts.every((count) => count > 0 && Number.isFinite(count)));
        } catch (error) {
          if (error.name !== 'InputError') throw error;
        }
      });
      fc.assert(property, { ...SEED, numRuns: 300 });
    });
  });
}

describe('paths', () => {
  it('are spelt one way, whatever system wrote them', () => {
    assert.deepEqual(
      ['file:///c:/a%20b/x.js?v=2', 'file://host/share/x', '.\\a\\..\\b//x', '../../x', 'webpack://app/./x'].map(
        normalisePath,
      ),
      ['C:/a b/x.js', '//host/share/x', 'b/x', '../../x', 'webpack://app/./x'],
    );
  });

  it('are mapped by the longest prefix of whole steps', () => {
    const map = createPathMapper([
      ['/ci', '/one'],
      ['file:///ci/lib/', '/two'],
      ['C:\\Build', '.'],
      ['', 'src'],
    ]);
    assert.deepEqual(['/ci/x', '/ci/lib/x', '/cinema/x', 'c:\\build\\x', 'p/A.java'].map(map), [
      '/one/x',
      '/two/x',
      '/cinema/x',
      'x',
      'src/p/A.java',
    ]);
  });
});
