import fc from 'fast-check';
import assert from 'node:assert/strict';
import { matchTests, parseJUnit } from '../../../src/node/import/junit-results';
import { imported, refused } from './importing';

const test = (className, name, body = '') => `<testcase classname="${className}" name="${name}">${body}</testcase>`;
const suite = (name, ...cases) => `<testsuite name="${name}" tests="99">${cases.join('')}</testsuite>`;
const fromJUnit = (xml, files = {}, coverage?) =>
  imported({ r: xml, ...files }, { junit: ['r'], ...(coverage && { coverage }) });
const lcov = (line) => `SF:a.c\nDA:${line},1\nend_of_record\n`;

describe('JUnit XML', () => {
  it('makes failures and errors known failures, and leaves out skipped tests', async () => {
    const flaky =
      '<flakyFailure message="once"><system-out>first try</system-out></flakyFailure><system-out>hello</system-out>';
    const xml = suite(
      's',
      test('m', 'flaky', flaky),
      test('m', 'bad', '<failure message="&#27;[31mred\x1b[0m"><![CDATA[a < b]]></failure>'),
      test('m', 'bad', '<error message="teardown">raised</error>'),
      test('m', 'broken', '<error>boom\nat x</error>'),
      test('m', 'xfail', '<skipped/>'),
      '<testcase classname="m" name="off" status="notrun"/>',
      '<system-out>of the suite</system-out>',
    );
    const { records, note } = await fromJUnit(xml);
    assert.deepEqual(
      records.map(({ id, outputText, knownFailure }) => [id, outputText, knownFailure]),
      [
        ['m.flaky', 'Passed\n\nhello', undefined],
        ['m.bad', 'Failed: red\n\na < b\n\nraised', 'red'],
        ['m.broken', 'Failed: boom\n\nboom\nat x', 'boom'],
      ],
    );
    assert.match(note, /skipped \(2 tests\): "m.xfail", "m.off"/);
  });

  it('leaves a suite with no name out of ids', async () => {
    const inner = `<testsuite><testcase name="b"/></testsuite>${suite(' ', test('test', 'c'))}`;
    const xml = `<testsuites><testsuite><testcase name="a"/></testsuite>${suite('outer', inner)}<testsuite errors="1"/></testsuites>`;
    assert.deepEqual(
      (await fromJUnit(xml)).records.map(({ id }) => id),
      ['a', 'outer > b', 'outer > c', 'r'],
    );
  });

  it('reads the encoding that is marked, named or declared', async () => {
    const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><testsuite><testcase name="café"/></testsuite>';
    const savedAs = (encoding) => imported({ r: Buffer.from(xml, encoding) }, { junit: ['r'] });
    assert.match((await savedAs('latin1')).records[0].id, /café$/);
    await assert.rejects(savedAs('utf16le'), /r: is not UTF-8 text. Name its encoding/);
    assert.match((await fromJUnit(Buffer.from(`\ufeff${xml}`, 'utf16le'))).records[0].id, /café$/);

    const bare = Buffer.from(suite('s', test('m', 'it\x92s')), 'latin1');
    const declared = Buffer.concat([Buffer.from('<?xml version="1.0" encoding="windows-1252"?>'), bare]);
    assert.equal((await fromJUnit(declared)).records[0].id, 'm.it’s');
    assert.equal((await imported({ r: bare }, { junit: ['r'], encoding: 'windows-1252' })).records[0].id, 'm.it’s');
    assert.match((await fromJUnit(bare)).note, /Bytes of r that are no text.*--encoding/);
  });

  const dialects = [
    [
      'pytest, when a skipped test fails in its teardown',
      '',
      '<skipped type="pytest.skip"/><error message="x"/>',
      'error',
    ],
    ['pytest, when one subtest is skipped and one fails', '', '<skipped type="pytest.skip"/><failure/>', 'failure'],
    [
      'GoogleTest, when a test fails and then skips',
      'status="run" result="completed"',
      '<failure/><skipped/>',
      'failure',
    ],
    ['GoogleTest, for a skip', 'status="run" result="skipped"', '', 'skipped'],
    ['CTest, for a missing program', 'status="notrun"', '<skipped message="Unable to find executable"/>', 'error'],
    ['CTest, for a skip', 'status="notrun"', '<skipped message="SKIP_RETURN_CODE=7"/>', 'skipped'],
    ['Node, for a test that is still to do', 'failure="x"', '<skipped type="todo"/><failure/>', 'skipped'],
    [
      'Catch2, for a test that may fail',
      '',
      '<skipped message="TEST_CASE tagged with !mayfail"/><failure/>',
      'skipped',
    ],
    ['Surefire, when every rerun fails', '', '<failure/><rerunFailure/>', 'failure'],
    ['Surefire, when a rerun passes', '', '<flakyError><stackTrace>x</stackTrace></flakyError>', 'passed'],
    ['a rerun alone', '', '<rerunError/>', 'error'],
    ['a failed status alone', 'status="FAILED"', '', 'failure'],
    ['an error status alone', 'status="error"', '', 'error'],
    ['an interrupted run', 'status="run" result="interrupted"', '', 'error'],
    ['a skipped status alone', 'status="skipped"', '', 'skipped'],
    ['an ignored status', 'status="ignored"', '', 'skipped'],
    ['an ignored element', '', '<ignored/>', 'skipped'],
    ['a disabled test that ran and failed', 'status="disabled"', '<failure/>', 'failure'],
    ['a property that is called an error', 'status="passed"', '<properties><error/></properties>', 'passed'],
  ];
  for (const [name, attributes, body, outcome] of dialects) {
    it(`reads ${name}: ${outcome}`, () => {
      const cases = parseJUnit('r', suite('s', `<testcase name="t" ${attributes}>${body}</testcase>`));
      assert.deepEqual(
        cases.map((one) => one.outcome),
        [outcome],
      );
    });
  }

  it('makes a known failure of a suite that failed outside its tests', async () => {
    const xml = `<testsuites errors="2">
      ${suite('hook', test('m', 'fine'), '<error message="after all">trace</error>')}
      <testsuite name="unloaded" errors="1"><system-err>no such module</system-err></testsuite>
      <testsuite name="empty" errors="0"/>
    </testsuites>`;
    assert.deepEqual(
      (await fromJUnit(xml)).records.map(({ id, outputText }) => [id, outputText]),
      [
        ['hook', 'Failed: after all\n\ntrace'],
        ['m.fine', 'Passed'],
        ['unloaded', 'Failed: the test failed\n\nno such module'],
      ],
    );
  });

  it('names the tests that needed a rerun, and the files that it did not read', async () => {
    const files = { 'd/a.xml': suite('s', test('m', 'shaky', '<flakyFailure/>')), 'd/b.junit': suite('s') };
    const { note } = await imported(files, { junit: ['d'] });
    assert.match(note, /not XML \(1 file\): "b.junit"\nPassed only when run again \(1 test\): "m.shaky"/);
  });

  it('tells apart tests of one name, in nested suites or straight under the root', async () => {
    const same = test('test', 'works');
    const { records } = await fromJUnit(`<testsuites>${same}${suite('a', suite('b', same), same)}${same}</testsuites>`);
    assert.deepEqual(
      records.map(({ id }) => id),
      ['works', 'a > b > works', 'a > works', 'works #2'],
    );
  });

  it("gives each test its own coverage, from one file's names or from a file for each", async () => {
    const xml = suite('s', test('p.A', 'adds up'), test('p.A', 'other'));
    for (const [files, coverage] of [
      [{ c: `TN:A_adds_up\n${lcov(4)}` }, 'c'],
      [{ 'd/adds up.info': lcov(4), 'd/x.info': lcov(5) }, 'd'],
    ]) {
      const { records, note } = await fromJUnit(xml, files, coverage);
      assert.deepEqual(
        records.map(({ profile }) => profile),
        [{ 'a.c:4': 1 }, undefined],
      );
      assert.match(note, /Without coverage of its own \(1 test\): "p.A.other"/);
    }
    await refused(fromJUnit(xml, { c: lcov(1) }, 'c'), /c: does not say which test ran which line/);
    await refused(fromJUnit(xml, { c: `TN:else\n${lcov(1)}` }, 'c'), /names none of the tests: compare "else"/);
    await refused(fromJUnit('<coverage/>'), /r: is not JUnit XML/);
  });

  it("matches coverage.py's contexts, and never lends one test another's", () => {
    const match = (names, recorded) => {
      const tests = parseJUnit('r', suite('s', ...names.map((name) => test(...name.split(' ')))));
      const matched = matchTests(tests, recorded);
      return tests.map((one) => matched.get(one));
    };
    const nodeIds = ['t/a.py::f[1]', 't/a.py::f[-1]', 't/a.py::K::g'];
    assert.deepEqual(match(['t.a f[1]', 't.a f[-1]', 't.a.K g'], nodeIds), nodeIds);
    assert.deepEqual(match(['t.a f[1]', 't.a f[2]', 't.b g'], ['a.f', '__main__.g']), ['a.f', 'a.f', '__main__.g']);
    assert.deepEqual(match(['a f', 'b f'], ['a.f']), ['a.f', undefined]);
    assert.deepEqual(match(['a f', 'b f'], ['f']), [undefined, undefined]);
  });

  it('gives every outcome that was written, and is refused wherever it is cut', () => {
    const property = fc.property(
      fc.array(fc.constantFrom('passed', 'failure', 'error', 'skipped')),
      fc.nat(),
      (outcomes, at) => {
        const xml = suite(
          's',
          ...outcomes.map((kind) => test('c', 'n', kind === 'passed' ? '' : `<${kind}>why</${kind}>`)),
        );
        assert.deepEqual(
          parseJUnit('r', xml).map(({ outcome }) => outcome),
          outcomes,
        );
        assert.throws(() => parseJUnit('r', xml.slice(0, at % xml.length)), { name: 'InputError' });
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
