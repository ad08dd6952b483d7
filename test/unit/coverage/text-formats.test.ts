import assert from 'node:assert/strict';
import { countFunctions } from '../../../src/core/coverage/coverage';
import { toProfile } from '../../../src/node/coverage/loader';
import { assertUnreadable, parse, profileOf } from './parse';

const section = (path, ...records) => [`SF:${path}`, ...records, 'end_of_record', ''].join('\n');

describe('LCOV', () => {
  it('keeps the colons, commas and spaces of paths and names', () => {
    const name = 'int ns::add(int, int)';
    const text =
      section('c:\\my code\\a.cpp', `FN:3,${name}`, `FNDA:2,${name}`, 'DA:3,2') + section('data:text/js,1', 'DA:1,1');
    assert.deepEqual(profileOf(text), {
      'C:/my code/a.cpp:3': 2,
      [`C:/my code/a.cpp:3:${name}`]: 2,
      'data:text/js,1:1': 1,
    });
  });

  it("reads gcov's signs as counts", () => {
    const rows = ['DA:1,1', 'DA:2,=====', 'DA:3,#####,checksum', 'DA:4,-', 'DA:5,3*', 'FN:2,f', 'FNDA:#####,f'];
    assert.deepEqual(profileOf(section('a.c', ...rows)), { 'a.c:1': 1, 'a.c:5': 3 });
    assertUnreadable(section('a.c', 'DA:1,=='), /malformed/);
  });

  it('reads the three forms of function, in any order of records', () => {
    const text =
      section(
        'a',
        'FNDA:1,short',
        'FN:2,short',
        'FN:5,9,long',
        'FNDA:3,long',
        'FN:-1,nowhere',
        'FNDA:1,nowhere',
        'DA:1,0',
      ) +
      section('b', 'FNL:0,4,6', 'FNA:0,1,f<int, int>', 'FNA:0,2,f<char>', 'FNA:0,0,f<bool>', 'FNH:1') +
      section('c', 'FNA:0,1,g', 'FNL:0,7');
    assert.deepEqual(profileOf(text), {
      'a:2:short': 1,
      'a:5:long': 3,
      'a:0:nowhere': 1,
      'b:4:f<int, int>': 1,
      'b:4:f<char>': 2,
      'c:7:g': 1,
    });
  });

  it('pairs functions that share a name with their counts in order', () => {
    const text = section('a', 'FN:2,init', 'FN:9,init', 'FNDA:0,init', 'FNDA:4,init', 'DA:1,0');
    assert.deepEqual(profileOf(text), { 'a:9:init': 4 });
  });

  it('adds up repeated lines and sections, and keeps named tests apart', () => {
    const text = `${section('a', 'DA:9,1')}TN:one\n${section('a', 'DA:1,1', 'DA:1,2')}TN:two,diff\n${section('a', 'DA:1,1', 'DA:2,1')}TN:\n${section('a', 'DA:8,1')}`;
    const coverage = parse(text, { byTest: true });
    assert.deepEqual(toProfile(coverage), { 'a:1': 4, 'a:2': 1, 'a:8': 1, 'a:9': 1 });
    assert.deepEqual(
      [...coverage.tests].map(([name, files]) => [name, toProfile({ files })]),
      [
        ['one', { 'a:1': 3 }],
        ['two', { 'a:1': 1, 'a:2': 1 }],
      ],
    );
  });

  it('takes huge, negative and exponent counts, checksums and records of no interest', () => {
    const others = ['# a note', 'VER:7', 'MCDC:1,2,t,1,0,a', 'BRDA:1,e0,a, b,-', 'BRDA:1,U1,0,1', 'NEW:1', 'LH:99'];
    const text = section('a', ...others, 'DA:1,18446744073709551615', 'DA:2,-3', 'DA:3,1.0e+19', 'DA:4,1,c2Vl/+');
    assert.deepEqual(profileOf(text.replaceAll('\n', '\r\n')), { 'a:1': 2 ** 64, 'a:3': 1e19, 'a:4': 1 });
  });

  it('tells code that did not run from a file without lines', () => {
    assert.equal(countFunctions(parse(section('a', 'DA:1,0')).files.values()), 0);
    assertUnreadable(section('a', 'LF:4', 'LH:2'), /^report: is LCOV coverage with no per-line data/);
  });

  it('names the line at which a file is cut or malformed', () => {
    assertUnreadable('SF:a\nDA:1,1\n', /^report:2: is truncated/);
    assertUnreadable(`SF:a\nDA:1,1\n${section('b')}`, /^report:3: is truncated/);
    assertUnreadable(section('a', 'DA:1,'), /^report:2: the record "DA:1," is truncated or malformed/);
  });
});

describe('Go', () => {
  it('merges repeated blocks by position, and gives a shared line its highest count', () => {
    const rows = ['x.io/a.go:1.5,2.9 1 2', 'x.io/a.go:2.9,3.2 1 1', 'x.io/a.go:5.1,5.2 0 1', 'x.io/a.go:7.1,8.2 1 0'];
    const text = `mode: count\n${rows.join('\n')}\nmode: count\n${rows[0]}\n`;
    assert.deepEqual(profileOf(text), { 'x.io/a.go:1': 4, 'x.io/a.go:2': 4, 'x.io/a.go:3': 1, 'x.io/a.go:5': 1 });
    assert.equal(parse(text).hasFunctions, false);
  });

  it('counts at most 1 in set mode, whatever ends the lines', () => {
    assert.deepEqual(profileOf('mode: set\ra.go:1.1,1.9 1 1\ra.go:1.1,1.9 1 1\r'), { 'a.go:1': 1 });
  });

  it('refuses a cut row, a profile without rows and a block of absurd length', () => {
    assertUnreadable('mode: set\na.go:1.1,2', /^report:2: .*truncated/);
    assertUnreadable('mode: set\n', /no per-line data/);
    assertUnreadable('mode: set\na.go:1.1,999999999.1 1 1\n', /span more than the limit/);
  });
});
