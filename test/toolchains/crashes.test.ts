// The traces of real runtimes. Run scripts/install-toolchains.sh first.
import { assertGroups, crashFixture, crashingProject, type Groups } from '../support/crashes';
import { buildIn, env, PYTHONS, RUSTC } from './tools';

const endingIn = (exitCode: number, errors: Groups): Groups =>
  Object.fromEntries(Object.entries(errors).map(([error, inputs]) => [`exit code ${exitCode}: ${error}`, inputs]));

function check(file: string, build: string, program: string, groups: Groups, more = {}) {
  assertGroups(buildIn(crashingProject(crashFixture(file), groups), build), program, groups, { ...env, ...more });
}

const INDEX = 'IndexError: list index out of range';
const PYTHON = endingIn(1, {
  [`${INDEX}, in price (app.py)`]: ['price a'],
  [`${INDEX}, in title (app.py)`]: ['title a'],
  [`${INDEX}, in twice (app.py), at line 18 (parts[3])`]: ['twice first'],
  [`${INDEX}, in twice (app.py), at line 19 (parts[3])`]: ['twice second'],
  "KeyError: 'name', in field (app.py), called from author": ['author a'],
  "KeyError: 'name', in field (app.py), called from editor": ['editor a'],
  'ValueError: unknown tag <value> in <value>, in tag (app.py)': ['tag foo', 'tag bar'],
  'KeyError in key (app.py)': ['key a', 'key b'],
  'JSONDecodeError in parse (app.py)': ['parse {', 'parse x'],
  'BadPrice: no price, in handled (app.py); while handling an error in handled (app.py)': ['handled a'],
  'TooLong: title over limit, in handled (app.py); while handling an error in handled (app.py)': ['handled b'],
  [`RuntimeError: conversion failed, in wrapped (app.py); caused by ${INDEX}, in price (app.py)`]: ['wrapped a'],
  [`RuntimeError: conversion failed, in wrapped (app.py); caused by ${INDEX}, in title (app.py)`]: ['wrapped b'],
  'no price column': ['logged a'],
  'title too long': ['logged b'],
  "AttributeError: <value> object has no attribute 'leaf', in walk (app.py)": ['deep 0', 'deep 300'],
  'RecursionError: maximum recursion depth exceeded, in ping (app.py)': ['endless ping', 'endless pong'],
});

const BOUNDS = 'ArrayIndexOutOfBoundsException';
const WRAPPER = 'RuntimeException: conversion failed, in App.run (App.java); caused by';
const JAVA = endingIn(1, {
  [`${BOUNDS}: Index <n> out of bounds for length <n>, in App.price (App.java)`]: ['price a', 'price ab'],
  [`${BOUNDS}: Index <n> out of bounds for length <n>, in App.title (App.java)`]: ['title a'],
  'NumberFormatException in App.run (App.java), at line 13': ['first a', 'first b'],
  'NumberFormatException in App.run (App.java), at line 14': ['second a'],
  'IllegalArgumentException: unknown tag …, in App.run (App.java)': ['tag foo', 'tag bar'],
  'IllegalStateException: request <id> was rejected, in App.run (App.java)': ['request a', 'request b'],
  'ArithmeticException: / by zero, in App.walk (App.java)': ['deep 0', 'deep 600'],
  'StackOverflowError in App.ping (App.java)': ['endless ping', 'endless pong'],
  [`${WRAPPER} ${BOUNDS} in App.run (App.java)`]: ['wrapped a'],
  [`${WRAPPER} NullPointerException: Cannot invoke "String.length()" because "null" is null, in App.run (App.java)`]: [
    'wrapped b',
  ],
});

const GO = {
  ...endingIn(2, {
    'panic: index out of range, in main.row.price (app.go)': ['price a', 'price ab'],
    'panic: index out of range, in main.row.title (app.go)': ['title a'],
    'panic: strings: negative Repeat …, in main.main (app.go), at line 33': ['first a'],
    'panic: strings: negative Repeat …, in main.main (app.go), at line 35': ['second a'],
    'panic: unknown tag …, in main.main (app.go)': ['tag foo', 'tag bar'],
    'panic: convert: no price …, in main.main (app.go)': ['error a'],
    'panic: convert: title too long, in main.main (app.go)': ['error b'],
    'fatal error: stack overflow, in main.endless (app.go)': ['endless a'],
  }),
  'exit code 1: cannot read <value>': ['fatal a', 'fatal b'],
};

const NONE = 'panic: called Option::unwrap() on a None value';
const RUST = {
  ...endingIn(101, {
    [`${NONE}, in app::price (app.rs)`]: ['price a', 'thread a'],
    [`${NONE}, in app::title (app.rs)`]: ['title a'],
    'panic: called Result::unwrap() on ParseIntError, in app::main (app.rs), at line 10:56': [
      'first a',
      'first 9999999999',
    ],
    'panic: called Result::unwrap() on ParseIntError, in app::main (app.rs), at line 11:57': ['second a'],
    'panic: index out of bounds, in app::main (app.rs)': ['index a', 'index ab'],
    'panic: unknown tag …, in app::main (app.rs)': ['tag foo', 'tag bar'],
  }),
  ...endingIn(1, { 'Error: no price column': ['error a'], 'Error: title too long': ['error b'] }),
};

const sanitized = (first: string, second: string): Groups => ({
  ...endingIn(1, {
    'AddressSanitizer: SEGV in price (app.c)': ['price a', 'price b'],
    'AddressSanitizer: SEGV in title (app.c)': ['title a'],
    'AddressSanitizer: heap-buffer-overflow in copy (app.c)': ['copy a', 'copy abc'],
    [`AddressSanitizer: heap-use-after-free in twice (app.c), at line ${first}`]: ['twice a'],
    [`AddressSanitizer: heap-use-after-free in twice (app.c), at line ${second}`]: ['twice b'],
  }),
  'signal SIGABRT: assertion failed: strlen(value) > 9, in main (app.c)': ['short a', 'short b'],
});

describe('crash groups, on real toolchains', () => {
  for (const [name, python] of Object.entries(PYTHONS)) {
    it(`follow the tracebacks of ${name}`, () => check('app.py', 'true', `--preset none -- ${python} app.py`, PYTHON));
    it(`are the same under coverage.py on ${name}`, () => check('app.py', 'true', `-- ${python} app.py`, PYTHON));
  }
  it("follow Java's traces, after a long log", () =>
    check('App.java', 'javac App.java', '--preset none -- java App', JAVA));
  it("follow Go's panics", () => check('app.go', 'go build -o app app.go', '-- ./app', GO));
  it("follow Rust's panics", () => check('app.rs', `${RUSTC} app.rs`, '-- ./app', RUST));
  it("follow Rust's panics with debug information", () => check('app.rs', `${RUSTC} -g app.rs`, '-- ./app', RUST));
  it("go by the line where Rust's backtraces are off", () => {
    const groups = endingIn(101, {
      [`${NONE}, in app.rs, at line 1:47`]: ['price a', 'thread a'],
      [`${NONE}, in app.rs, at line 2:47`]: ['title a'],
    });
    check('app.rs', `${RUSTC} app.rs`, '-- ./app', groups, { RUST_BACKTRACE: '0' });
  });
  it("follow GCC's AddressSanitizer", () =>
    check('app.c', 'gcc -w -g -fsanitize=address app.c -o app', '-- ./app', sanitized('10', '11')));
  it("follow Clang's AddressSanitizer", () =>
    check(
      'app.c',
      'clang -w -g -fsanitize=address app.c -o app',
      '--preset none -- ./app',
      sanitized('10:31', '11:12'),
    ));
});
