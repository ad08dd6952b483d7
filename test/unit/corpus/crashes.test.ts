import fc from 'fast-check';
import assert from 'node:assert/strict';
import { crashCause, endsAs, generalise, groupCrashes } from '../../../src/core/crashes/crashes';
import { redactedCause } from '../../../src/core/report/redact';
import { forAll, textOf } from '../../support/property';

const causeOf = (stderr: string) => crashCause({ exitCode: 1, stderr }).replace('exit code 1: ', '');
const grouped = (...all: string[]) =>
  groupCrashes(all.map((stderr, i) => ({ id: `${i}`, stderr, cause: crashCause({ exitCode: 1, stderr }) })));

describe('generalising a message', () => {
  it('keeps names that have digits', () => {
    const text = 'markdown2 needs utf8, UTF-8, sha256, base64url, h1, x86_64, i18n and TS2304';
    assert.equal(generalise(text), text);
  });

  const VALUES = {
    numbers: ['7', '-12', '3.25', '1e9', '1,000', '10.0.0.1'],
    durations: ['12ms', '3.5ms', '123456ms'],
    ids: ['9b2e4c1a-77aa-4bcd-8e01-abcdefabcdef', 'deadbeefcafe', 'a1b2c3', 'k3j9x2qm', 'req_8Zq4Lw', 'user123456'],
    'labelled ids': ['id=qwzx', 'id=17', 'id=a1b2c3', 'id="a b"', 'id=abc-12'],
    addresses: ['0x10', '0x7ffee7069e60'],
    paths: ['/tmp/tmpab_x/a.txt', 'C:\\Temp\\x\\b.txt'],
    'quoted text': ["'a'", '"it\'s"', "b'\\xff'", '`a b`', "''", "'a/b'", "'a.txt'", '“a”'],
    times: ['2024-05-01T10:00:00.123Z', '2024/12/31 23:59:59', 'Mon Jan 15 10:00:00'],
    links: ['http://a.example/x?y=1', 'https://b.example'],
  };
  for (const [kind, values] of Object.entries(VALUES)) {
    it(`blanks ${kind}`, () => {
      const messages = new Set(values.map((value) => generalise(`can't use ${value} here`)));
      assert.equal(messages.size, 1, [...messages].join(' | '));
      assert.match([...messages][0], /^can't use .*<\w+>\w* here$/);
    });
  }

  it('blanks every UUID and hash', () => {
    const hash = fc.stringMatching(/^[0-9a-f]{12,40}$/);
    forAll(fc.oneof(fc.uuid(), hash), (id) => assert.equal(generalise(`job ${id} failed`), 'job <id> failed'));
  });
});

describe('the cause of a crash that has no trace', () => {
  const CAUSES = {
    'loaded default settings\nno price column\n': 'no price column',
    'no price column\r\nUsage: convert FILE\r\n  -h  help\r\n': 'no price column',
    'warning: failed to load the theme\nno price column\nINFO closing': 'no price column',
    'error: no price column\nremoving the draft': 'error: no price column; removing the draft',
    'no price column\nnpm error code 1\nnpm error path /a/b': 'no price column',
    '10%\r90%\rno price column': 'no price column',
    '\x1b[31munknown tag: foo\x1b[0m': 'unknown tag: <value>',
    'a/b.xml:1: parser error : tag mismatch\n<a>text</b>\n          ^': '<path>:<n>: parser error : tag mismatch',
    '{"level":"error","time":17,"msg":"no price column"}': 'ERROR: no price column',
    'time=10:00:01 level=error msg="no price column" user=ann': 'ERROR: no price column',
    '{"level":"error","msg":"no price\\nin the row"}': 'ERROR: no price in the row',
    'Error: cannot convert\n\nCaused by:\n    no price column': 'Error: cannot convert; no price column',
    'Picked up JAVA_TOOL_OPTIONS: -javaagent:fault.jar\n': 'exit code 1',
  };
  for (const [stderr, cause] of Object.entries(CAUSES)) {
    it(`is right for ${JSON.stringify(stderr)}`, () => assert.equal(causeOf(stderr), cause));
  }

  it('is not the log line at which a signal struck', () => {
    assert.equal(crashCause({ signal: 'SIGSEGV', stderr: 'reading the title' }), 'signal SIGSEGV');
  });

  it("does not name the input's file", () => {
    for (const id of ['a.txt', 'my file.txt'])
      assert.equal(crashCause({ id, exitCode: 1, stderr: `cannot read ${id}` }), 'exit code 1: cannot read <path>');
  });

  it('goes by the place that another language gives', () => {
    const died = (line: number) => `Illegal division by zero at convert.pl line ${line}.`;
    assert.deepEqual(
      grouped(died(3), died(8), died(3)).map(({ crashes }) => crashes.length),
      [2, 1],
    );
  });
});

describe('last words that differ', () => {
  const causes = (...all: string[]) => grouped(...all).map(({ cause }) => cause.replace('exit code 1: ', ''));

  it('only in a value are one group, which another such run belongs to', () => {
    for (const pattern of [
      'cannot convert <word>',
      '<word> is not a colour',
      'error: no rate for <word>, giving up',
      'user <word> may not open <word>',
    ]) {
      const [other, ...all] = ['fig', 'apple', 'pear', 'plum'].map((word) => pattern.replaceAll('<word>', word));
      assert.deepEqual(causes(...all, 'title too long'), [pattern, 'title too long']);
      const ends = (stderr: string) => endsAs(`exit code 1: ${pattern}`, { exitCode: 1, stderr });
      assert.deepEqual([ends(other), ends('title too long')], [true, false]);
    }
    assert.deepEqual(causes('no rate for Peru', 'no rate for New Zealand', 'no rate for Chad'), ['no rate for <word>']);
  });

  it('in their reason stay apart', () => {
    for (const all of [
      ['bad price', 'bad title'],
      ['cannot open the file', 'cannot parse the file', 'cannot write the file'],
      ['error: timeout', 'error: overflow', 'error: deadlock'],
      ['cannot convert: no price', 'cannot convert: title too long', 'cannot convert: odd date'],
    ])
      assert.deepEqual(causes(...all), all);
  });
});

const traceback = (source: string, error: string, name = '<module>') =>
  `Traceback (most recent call last):\n  File "a.py", line 3, in ${name}\n    ${source}\n${error}\n`;

describe('a traceback that was printed earlier', () => {
  const HANDLED = [
    traceback('rate = 1 / n', 'ZeroDivisionError: division by zero'),
    traceback('rate = 1 / n', 'ZeroDivisionError: division by zero', 'load'),
    traceback('raise OSError("no cache")', 'OSError: no cache'),
    `ERROR:root:no settings\n${traceback('raise OSError(name)', 'OSError: x')}`,
  ];

  it('is not the cause of what ended the run', () => {
    for (const handled of HANDLED) {
      for (const between of ['', 'using the default\n'])
        assert.equal(causeOf(`${handled}${between}no price column`), 'no price column');
      assert.equal(crashCause({ signal: 'SIGSEGV', stderr: handled }), 'signal SIGSEGV');
    }
    assert.equal(grouped('no price column', ...HANDLED.map((handled) => `${handled}no price column`)).length, 1);
  });

  it('tells apart the runs that all end in the same words after one', () => {
    const all = HANDLED.slice(1, 3).map((handled) => `${handled}conversion failed`);
    const [first, second] = grouped(...all).map(({ cause }) => cause);
    assert.match(first, /^exit code 1: conversion failed, after ZeroDivisionError/);
    assert.match(second, /^exit code 1: conversion failed, after OSError/);
    assert.deepEqual(
      all.map((stderr) => endsAs(first, { exitCode: 1, stderr })),
      [true, false],
    );
  });

  it('is the cause if it is a report of undefined behaviour that a signal follows', () => {
    const stderr = 'a.c:3:9: runtime error: load of null pointer';
    assert.equal(
      crashCause({ signal: 'SIGSEGV', stderr }),
      'signal SIGSEGV: runtime error: load of null pointer, in a.c',
    );
  });

  it('is the cause if only its own message or a farewell follows', () => {
    assert.match(causeOf(`${HANDLED[0]}closing the pool\nclosed`), /^ZeroDivisionError/);
    assert.match(causeOf(traceback('raise OSError(why)', 'OSError: no rows\nthe file is empty')), /^OSError/);
  });
});

describe('a message that is made of several pieces', () => {
  const MESSAGES = [
    [`raise E('bad row', 'price')`, `('bad row', 'price')`, '… bad row …'],
    [`assert kind == 'price', 'no price column'`, 'no price column', 'no price column'],
    [`raise E('no %s here' % row.get('price', 'no'))`, 'no cost here', 'no <value> here'],
    [`raise E('lacks ' + ', '.join(names) + ' in ' + row['in'])`, 'lacks a, b in c', 'lacks <value> in <value>'],
    [`raise E('too long' if long else 'long')`, 'too long', 'too long'],
    [`raise E('no price ' f'in {row}')`, 'no price in a', 'no price in <value>'],
    [`raise E('the row has'`, 'the row has no price', 'the row has …'],
    [`raise E(' '.join(['cannot read', name, 'as a table']))`, 'cannot read a as a table', '… as a table'],
  ];
  for (const [source, said, expected] of MESSAGES) {
    it(`keeps them apart in ${source}`, () =>
      assert.equal(causeOf(traceback(source, `E: ${said}`, 'f')), `E: ${expected}, in f (a.py)`));
  }
});

describe('crash groups', () => {
  const trace = (line: number, caller = 'main', folder = '/tmp/a') =>
    `TypeError: no\n    at f (${folder}/x.js:${line}:1)\n    at ${caller} (${folder}/x.js:90:1)`;

  it('name a line or a caller only to tell two groups apart', () => {
    const suffixes = (...all: string[]) => grouped(...all).map(({ cause }) => cause.split('(x.js)')[1]);
    assert.deepEqual(suffixes(trace(1), trace(1, 'main', 'C:\\Temp\\b')), ['']);
    assert.deepEqual(suffixes(trace(1), trace(2)), [', at line 1:1', ', at line 2:1']);
    assert.deepEqual(suffixes(trace(1), trace(1, 'other')), [', called from main', ', called from other']);
  });

  it('recognise another run of the same fault, and of no other', () => {
    const [{ cause }] = grouped(trace(1), trace(12));
    const ends = (stderr: string, exitCode = 1) => endsAs(cause, { exitCode, stderr });
    assert.deepEqual([ends(trace(1)), ends(trace(12)), ends(''), ends(trace(1), 0)], [true, false, false, false]);
    assert.deepEqual([endsAs(undefined, { exitCode: 0 }), endsAs(undefined, { exitCode: 1 })], [true, false]);
  });

  const PIECES = [
    ...['Traceback (most recent call last):', '  File "secret.py", line 1, in secret', '    raise secret("secret")'],
    ...[
      '    ^^^',
      'secret.js:1',
      'Node.js v20',
      'TypeError: secret',
      'secretError: secret',
      '    at secret (s.js:1:1)',
    ],
    ...['Exception in thread "main" a.Secret: secret', '\tat a.secret(S.java:1)', 'Caused by: a.SecretError', '...'],
    ...[
      'panic: secret',
      'goroutine 1 [running]:',
      'main.secret()',
      '\t/secret.go:1',
      'stack backtrace:',
      '  0: secret',
    ],
    ...["thread 'main' panicked at secret.rs:1:1:", '==1==ERROR: AddressSanitizer: secret', '  #0 0x1 in secret s.c:1'],
    ...['During handling of the above exception', 'secret', ''],
  ];

  it('take any mixture of traces, have a cause each, and show none of it in a report', () => {
    const stderr = textOf(...PIECES.map((piece) => `${piece}\n`));
    forAll(fc.array(stderr, { maxLength: 4 }), (all) => {
      const groups = grouped(...all);
      assert.equal(new Set(groups.map(({ cause }) => cause)).size, groups.length);
      for (const { cause, crashes } of groups) {
        assert.doesNotMatch(redactedCause(cause), /secret/i);
        for (const { stderr } of crashes) assert.ok(endsAs(cause, { exitCode: 1, stderr }));
      }
    });
  });

  it("show a sanitizer's standard error in a report", () => {
    const cause = 'exit code 1: AddressSanitizer: SEGV in price (app.c), at line 3';
    assert.equal(redactedCause(cause), 'exit code 1: AddressSanitizer: SEGV: …');
  });
});
