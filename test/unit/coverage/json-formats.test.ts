import assert from 'node:assert/strict';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { readCoverage, toProfile } from '../../../src/node/coverage/loader';
import { folderWith } from '../../support/files';
import { assertUnreadable, parse, profileOf } from './parse';

describe('Istanbul', () => {
  const at = (line) => ({ start: { line, column: 0 }, end: { line: line + 5, column: null } });
  const ran = {
    statementMap: { 0: at(9), 1: at(2), 2: at(2), 3: at(4) },
    s: { 0: 1, 1: 3, 2: 5, 3: 0 },
    fnMap: { 0: { name: 'f', decl: at(1), loc: at(2) }, 1: { name: 'idle', decl: at(4), loc: at(4) } },
    f: { 0: 3, 1: 0 },
    b: { 0: [0] },
  };
  const expected = { 'a.js:2': 5, 'a.js:9': 1, 'a.js:1:f': 3 };

  it('gives a line the highest count of the statements that start on it', () => {
    const neverLoaded = { all: true, statementMap: { 0: at(1) }, s: { 0: 0 }, fnMap: {}, f: {} };
    assert.deepEqual(profileOf({ 'a.js': ran, 'b.js': neverLoaded }), expected);
  });

  it("finds coverage inside Jest's wrappers", () => {
    assert.deepEqual(profileOf({ success: true, coverageMap: { 'a.js': { data: ran } } }), expected);
  });

  it('refuses a summary and a malformed entry', () => {
    assertUnreadable({ total: { statements: { pct: 80 } } }, /summary with no per-line data/);
    assertUnreadable({ 'a.js': { ...ran, s: null } }, /^report: "s"/);
  });
});

describe('coverage.py JSON', () => {
  it('reads an old report, which has no functions', () => {
    const file = {
      executed_lines: [1, 7],
      excluded_lines: [7],
      executed_branches: [
        [1, -1],
        [1, -1],
      ],
    };
    const report = { meta: { version: '6.5.0' }, files: { 'pkg\\a.py': file } };
    assert.deepEqual(profileOf(report), { 'pkg/a.py:1': 1, 'pkg/a.py:7': 1 });
    assert.equal(parse(report).hasFunctions, false);
  });

  it("leaves out the module's own code, and reads contexts from the file and not from its functions", () => {
    const contexts = { 1: [''], 2: ['t1|run', 't2|run'], 3: ['t1|setup'] };
    const functions = {
      '': { executed_lines: [1], contexts },
      f: { executed_lines: [2], start_line: 1, contexts },
      idle: { executed_lines: [], missing_lines: [6], contexts },
    };
    const coverage = parse(
      { meta: { format: 3 }, files: { a: { executed_lines: [1, 2], contexts, functions } } },
      { byTest: true },
    );
    assert.deepEqual(toProfile(coverage), { 'a:1': 1, 'a:2': 1, 'a:1:f': 1 });
    assert.deepEqual([...coverage.tests.keys()], ['t1', 't2']);
    assert.deepEqual(toProfile({ files: coverage.tests.get('t1') }), { 'a:2': 1, 'a:3': 1, 'a:1:f': 1 });
  });
});

describe('llvm-cov export', () => {
  const exported = (data) => ({ type: 'llvm.coverage.json.export', data: [data] });

  it('carries a count on to the next segment, past gaps and up to skipped code', () => {
    const segments = [
      [1, 9, 2, true, true, false],
      [3, 5, 7, true, true, false],
      [3, 9, 9, true, true, true],
      [3, 12, 2, true, false, false],
      [4, 1, 0, false, true, false],
      [6, 7, 2, true, false, false],
      [7, 2, 0, false, false, false],
    ];
    assert.deepEqual(profileOf(exported({ files: [{ filename: 'a', segments }] })), {
      'a:1': 2,
      'a:2': 2,
      'a:3': 7,
      'a:7': 2,
    });
  });

  it("keeps each instance, in its own file and not in its macro's", () => {
    const instance = (name) => ({
      name,
      count: 1,
      filenames: ['a.c', 'macro.h'],
      regions: [
        [4, 1, 6, 2, 1, 0, 0, 0],
        [1, 1, 1, 9, 1, 1, 0, 0],
      ],
    });
    const files = [{ filename: 'a.c', segments: [[4, 1, 0, true, true, false]] }];
    const functions = ['_Z1fIiEvv', '_Z1fIdEvv', 'a.c:helper'].map(instance);
    assert.deepEqual(profileOf(exported({ files, functions })), {
      'a.c:4:_Z1fIiEvv': 1,
      'a.c:4:_Z1fIdEvv': 1,
      'a.c:4:helper': 1,
    });
  });

  it('refuses a summary', () =>
    assertUnreadable(exported({ files: [{ filename: 'a', summary: {} }] }), /--summary-only/));
});

describe('gcov JSON', () => {
  const report = (version) =>
    JSON.stringify({
      files: [
        {
          file: '../src/a.h',
          lines: [
            [2, 1],
            [2, 3],
            [2, -5],
            [3, -1],
          ].map(([line_number, count]) => ({ line_number, count })),
          functions: [{ name: '_Z1fv', demangled_name: 'f()', start_line: 2, execution_count: 1 }],
        },
      ],
      current_working_directory: '/p/build',
      format_version: version,
    });

  it("unpacks it, adds up a template's lines and ignores negative counts", async () => {
    const folder = folderWith({ any: gzipSync(report('1')), cut: gzipSync(report('1')).subarray(0, 60) });
    assert.deepEqual(toProfile(await readCoverage(path.join(folder, 'any'))), {
      '/p/src/a.h:2': 4,
      '/p/src/a.h:2:f()': 1,
    });
    await assert.rejects(readCoverage(path.join(folder, 'cut')), /cut: cannot read: the gzip data is cut short/);
  });

  it('reads the several objects that --stdout prints', () => {
    assert.equal(profileOf(`${report('2')}\n${report('2')}\n`)['/p/src/a.h:2'], 8);
  });
});

describe('a file that is not coverage', () => {
  it('is refused with the way to a report, where there is one', () => {
    assertUnreadable(' \n', /^report: is empty/);
    assertUnreadable({ name: 'package' }, /no known coverage format/);
    assertUnreadable('<html></html>', /no known coverage format/);
    assertUnreadable('<testsuites/>', /JUnit test results/);
    assertUnreadable('SQLite format 3\0', /coverage json/);
  });
});
