import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { renameSymptoms } from '../../../src/core/review/log/symptom-edits';
import { symptomTest } from '../../../src/node/checks/signature';
import { corpusApi } from '../../../src/node/engine/corpus';
import { signaturesApi } from '../../../src/node/engine/signatures';
import { engineAt, engineWith, fail, judge, pass } from '../../support/engine';
import { jsonLines } from '../../support/files';

const records = (outputs: string[], more = {}) =>
  outputs.map((outputText, i) => ({ id: `e${i}`, inputText: `in ${i}`, outputText, cost: 1, ...more }));
const ids = (sightings) => sightings.map(({ id }) => id);
const preview = (engine, signature) => signaturesApi.previewSignature(engine, { symptom: 'bad', signature });
const matching = async (outputs, signature, more?) =>
  ids((await preview(await engineWith(records(outputs, more)), signature)).matches);
const apply = (engine, signature) =>
  signaturesApi.applySignature(engine, { symptom: 'bad', signature: { on: 'output', ...signature } });
const machineChecked = (engine) => corpusApi.regionMembers(engine, { symptoms: ['bad'] }).machineChecked;

describe('a signature', () => {
  it('matches by regular expression, on either side', async () => {
    assert.deepEqual(await matching(['a NaN', 'b', 'nan'], { regex: 'NaN' }), ['e0']);
    assert.deepEqual(await matching(['a NaN', 'b', 'nan'], { regex: 'NaN', flags: 'i' }), ['e0', 'e2']);
    assert.deepEqual(await matching(['a NaN', 'b'], { regex: 'NaN', invert: true }), ['e1']);
    assert.deepEqual(await matching(['1', '0'], { regex: '1', on: 'input' }), ['e1']);
  });

  it('matches by XPath, whatever the namespaces', async () => {
    const feeds = [
      '\uFEFF<?xml version="1.0"?><feed xmlns="urn:atom"><link href="/a"/></feed>',
      '<feed><link href="http://a"/><x xmlns:m="urn:m"><m:image/></x></feed>',
    ];
    assert.deepEqual(await matching(feeds, { xpath: "//link[starts-with(@href, '/')]" }), ['e0']);
    assert.deepEqual(await matching(feeds, { xpath: '//m:image' }), ['e1']);
    assert.deepEqual(await matching(feeds, { xpath: 'count(//x)' }), ['e1']);
    assert.deepEqual(await matching(feeds, { xpath: 'not(//x)' }), ['e0']);
  });

  it('reads fragments of HTML', async () => {
    const pages = ['<p>a&nbsp;<br></p><P><IMG src=x></P>', '<p><img alt="b"></p>'];
    assert.deepEqual(await matching(pages, { xpath: '//img[not(@alt)]' }, { outputLanguage: 'html' }), ['e0']);
  });

  it("matches by JSONPath, in a classifier's prediction too", async () => {
    const totals = ['{"items":[{"n":-1}]}', '{"items":[{"n":1}]}'];
    assert.deepEqual(await matching(totals, { jsonpath: '$.items[?@.n < 0]' }), ['e0']);
    const engine = await engineWith(['a', 'b'].map((label) => ({ id: label, prediction: { label } })));
    assert.deepEqual(ids((await preview(engine, { jsonpath: "$[?@ == 'b']" })).matches), ['b']);
  });

  it('matches by command, which may read both sides', async () => {
    const script = (test) =>
      `const read = (n) => fs.readFileSync(process.argv[n], 'utf8'); process.exit(${test} ? 0 : 1)`;
    assert.deepEqual(await matching(['x', 'y'], { command: ['node', '-e', script('read(1) == "y"'), '{input}'] }), [
      'e1',
    ]);
    const both = ['node', '-e', script('read(2) == read(1) + "!"'), '{input}', '{output}'];
    assert.deepEqual(await matching(['in 0!', 'y'], { command: both }), ['e0']);
  });

  it('does not take a broken command for "no match"', async () => {
    await assert.rejects(
      matching(['x'], { command: ['node', 'missing.js'] }),
      /missing\.js failed: exit code 1, Error/,
    );
    await assert.rejects(matching(['x'], { command: ['no-such-program'] }), /cannot start/);
  });

  it('refuses what is malformed', async () => {
    await assert.rejects(matching(['x'], { regex: '(' }), /Invalid regular expression/);
    await assert.rejects(matching(['x'], { xpath: '//a[' }), /not a valid XPath/);
    await assert.rejects(matching(['<b/>'], { xpath: '//b[nope()]' }), /not a valid XPath/);
    await assert.rejects(matching(['x'], { jsonpath: 'a.b' }), /not a valid JSONPath/);
    await assert.rejects(matching(['x'], { regex: 'a', xpath: 'a' }), /exactly one of/);
  });

  it('is cut off when it runs away', async () => {
    await assert.rejects(matching(['a', `${'a'.repeat(60)}!`], { regex: '^(a+)+$' }), /cut off.*"e1"/);
  });

  it('lists what it cannot read, and is not applied if that is everything', async () => {
    const engine = await engineWith(records(['<a>', '<a/>', '<a>'.repeat(1e5)]));
    const { unreadable, matches } = await preview(engine, { xpath: '//b', invert: true });
    assert.deepEqual([ids(unreadable), ids(matches)], [['e0', 'e2'], ['e1']]);
    await assert.rejects(apply(engine, { jsonpath: '$.a' }), /can read no execution.*not valid JSON/);
  });

  it('shows where it disagrees with verdicts', async () => {
    const engine = await engineWith(records(['x', 'x 1', 'y', 'x 2', 'x 3']));
    judge(engine, fail('e0', ['bad']), pass('e1'), fail('e2', ['bad']), fail('e3', ['other']));
    const { matched, agreeing, wronglyMatched, missed } = await preview(engine, { regex: 'x' });
    assert.deepEqual([matched, agreeing, ids(wronglyMatched), ids(missed)], [4, 1, ['e1', 'e3'], ['e2']]);
  });

  it('is saved when applied, replaced when applied again, and can be undone', async () => {
    let engine = await engineWith(records(['x', 'xy', 'y', 'xz']));
    judge(engine, fail('e0', ['bad']));
    await apply(engine, { regex: 'x' });
    assert.deepEqual(machineChecked(engine), ['e1', 'e3']);
    engine = await engineAt(engine.folder);
    await apply(engine, { regex: 'x$|xy' });
    engine = await engineAt(engine.folder);
    assert.deepEqual(engine.settings.checks, [{ name: 'bad', kind: 'signature', on: 'output', regex: 'x$|xy' }]);
    assert.deepEqual(machineChecked(engine), ['e1']);
    engine.reviewed.undo();
    assert.deepEqual(machineChecked(engine), ['e1', 'e3']);
  });

  it('is refreshed after a new capture, under the name that its symptom has by then', async () => {
    let engine = await engineWith(records(['x', 'y']));
    await signaturesApi.applySignature(engine, { symptom: 'old', signature: { on: 'output', regex: 'x' } });
    renameSymptoms(engine.reviewed, ['old'], 'bad');
    fs.writeFileSync(path.join(engine.folder, 'executions.jsonl'), jsonLines(records(['y', 'x'])));
    engine = await engineAt(engine.folder);
    await signaturesApi.applySignature(engine, signaturesApi.signatures(engine)[0]);
    assert.deepEqual(machineChecked(engine), ['e1']);
  });

  it('tests a run that is not in the corpus', async () => {
    const engine = await engineWith(records(['x']), { checks: [{ name: 'bad', kind: 'signature', regex: '^x' }] });
    const shows = (output) => symptomTest(engine, 'Bad')({ id: 'a', input: Buffer.of(), output: Buffer.from(output) });
    assert.deepEqual([await shows('xy'), await shows('yx')], [true, false]);
    assert.throws(() => symptomTest(engine, 'other'), /has no signature/);
  });
});

describe('a suggested signature', () => {
  async function suggest(outputs: string[], failing: number[], passing: number[]) {
    const engine = await engineWith(records(outputs));
    judge(engine, ...failing.map((i) => fail(`e${i}`, ['bad'])), ...passing.map((i) => pass(`e${i}`)));
    return signaturesApi.suggestSignatures(engine, { symptom: 'bad' });
  }

  it('finds the failures that nobody has read', async () => {
    const words = ['news', 'blog', 'shop', 'wiki', 'docs', 'maps', 'mail'];
    const outputs = Array.from(
      { length: 70 },
      (_, i) => `<a href="${i % 10 ? 'http://host' : ''}/${words[i % 7]}/${i}">${words[i % 3]}</a>`,
    );
    const [{ preview }] = await suggest(outputs, [0, 10, 20], [1, 2, 3]);
    assert.deepEqual(ids(preview.matches), ['e0', 'e10', 'e20', 'e30', 'e40', 'e50', 'e60']);
  });

  it('matches its failure and not its pass, whatever characters they hold', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab1_ \n\\^$.*+?()[]{}|/-é😀\u2028') });
    await fc.assert(
      fc.asyncProperty(text, text, async (failure, other) => {
        const suggestions = await suggest([`${failure}#`, other], [0], [1]);
        assert.ok(suggestions.length > 0);
        for (const { preview } of suggestions) assert.deepEqual(ids(preview.matches), ['e0']);
      }),
      { seed: 5, numRuns: 40 },
    );
  });
});
