import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { captureIn } from '../support/capture';
import { carial } from '../support/cli';
import { assertGroups, crashingProject, crashFixture } from '../support/crashes';

const FILES = {
  ...crashFixture('app.cjs'),
  'node_modules/library.js': 'exports.a = function lex(t) { t.length; };\nexports.b = function parse(t) { t.length; };',
};
const unread = (name: string) => `TypeError: Cannot read properties of null or undefined (reading ${name})`;

const CASES = {
  'keeps apart the same error in two functions, and in two lines of one': {
    [`${unread("'cents'")}, in price (app.cjs)`]: ['price a', 'price b'],
    [`${unread("'cents'")}, in title (app.cjs)`]: ['title a'],
    [`${unread("'length'")}, in twice (app.cjs), at line 14:21`]: ['twice first'],
    [`${unread("'length'")}, in twice (app.cjs), at line 16:19`]: ['twice second'],
  },
  'does not split on ids, values or temporary paths': {
    'TooLong: request <value> of <value> was rejected, in request (app.cjs)': ['request ann', 'request bob'],
    'RangeError: unknown tag <value>, in tag (app.cjs)': ['tag foo', 'tag bar', 'tag '],
    [`${unread('<value>')}, in key (app.cjs)`]: ['key a', 'key b'],
    'SyntaxError in json (app.cjs)': ['json {', 'json x'],
    'Error [ENOENT] in file (app.cjs)': ['file a', 'file b'],
    'rejected value: unknown tag …': ['rejected a', 'rejected b'],
    'rejected value: title too long': ['rejected long'],
    'thrown value: cannot convert <value>, in app.cjs': ['text a', 'text b'],
  },
  'does not split on the depth of a recursion, or the length of a log or a message': {
    [`${unread("'text'")}, in walk (app.cjs)`]: ['deep 0', 'deep 1', 'deep 30'],
    'RangeError: Maximum call stack size exceeded, in ping (app.cjs)': ['endless 1', 'endless 4'],
    'SyntaxError: cannot read, in noisy (app.cjs)': ['noisy 1', 'noisy 90000'],
  },
  'looks past a helper that throws, into a library, and behind a wrapper': {
    'Error: it is …, in fail (app.cjs), reached from helper (app.cjs), at lines 19:9 and 41:24': ['helper a'],
    'Error: it is …, in fail (app.cjs), reached from helper (app.cjs), at lines 19:9 and 42:5': ['helper b'],
    [`${unread("'length'")}, in lex (library.js), reached from library (app.cjs)`]: ['library a'],
    [`${unread("'length'")}, in parse (library.js), reached from library (app.cjs)`]: ['library b'],
    [`Error: conversion failed, in wrapped (app.cjs); caused by ${unread('<value>')}, in price (app.cjs)`]: [
      'wrapped a',
    ],
    [`Error: conversion failed, in wrapped (app.cjs); caused by ${unread('<value>')}, in title (app.cjs)`]: [
      'wrapped b',
    ],
  },
  'does not take a logged error for the one that ended the program': {
    'no price column': ['logged a'],
    'title too long': ['logged b'],
  },
};

describe("grouping Node's crashes", () => {
  for (const [name, errors] of Object.entries(CASES)) {
    it(name, () => {
      const groups = Object.fromEntries(Object.entries(errors).map(([error, all]) => [`exit code 1: ${error}`, all]));
      assertGroups(crashingProject(FILES, groups), '-- node app.cjs', groups);
    });
  }

  it('shrinks an input to the same line, and not to another fault of its function', () => {
    const cwd = crashingProject(FILES, { any: ['twice first time', 'twice second'] });
    captureIn(cwd, 'in --out corpus --keep-going -- node app.cjs');
    assert.equal(carial(['shrink', 'corpus', '0.txt'], { cwd }).stdout, 'twice first');
  });

  it('finds no change after an edit that only moves lines', () => {
    const cwd = crashingProject(FILES, { any: ['price a', 'twice first', 'wrapped a', 'helper a'] });
    const before = JSON.parse(captureIn(cwd, 'in --out corpus --keep-going --json -- node app.cjs').stdout);
    fs.writeFileSync(path.join(cwd, 'app.cjs'), `// One more line.\n${FILES['app.cjs']}`);
    const after = JSON.parse(captureIn(cwd, '--again corpus --keep-going --json').stdout);
    assert.deepEqual([after.crashGroups, after.changes.changed], [before.crashGroups, 0]);
  });
});
