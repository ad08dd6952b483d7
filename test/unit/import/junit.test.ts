import fc from 'fast-check';
import assert from 'node:assert/strict';
import { matchTests } from '../../../src/node/import/junit/match';
import { parseJUnit } from '../../../src/node/import/junit/results';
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

  it('reads the encoding that is declared, and names one that it cannot read', async () => {
    const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><testsuite><testcase name="café"/></testsuite>';
    const savedAs = (encoding) => imported({ r: Buffer.from(xml, encoding) }, { junit: ['r'] });
    assert.match((await savedAs('latin1')).records[0].id, /café$/);
    await assert.rejects(savedAs('utf16le'), /r: is binary or UTF-16. Save it as UTF-8/);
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
