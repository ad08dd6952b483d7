import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../../src/core/base/collections';
import { concludeBehaviour } from '../../../src/core/checks/behaviour';
import { describeBehaviour } from '../../../src/core/checks/describe-behaviour';
import { behaviourApi } from '../../../src/node/engine/behaviour';
import { checkViolations } from '../../../src/node/engine/checks';
import { emptyForm, formOf, testIn } from '../../../src/protocol/behaviour';
import { checkedCorpus, node, resultsAt } from '../../support/checks';
import { engineAt } from '../../support/engine';
import { corpusWith, folderWith, jsonLines } from '../../support/files';
import { idsOf, setFile, topicCorpus, topicRecords } from '../../support/topics';

const SETS = {
  'sets/space.json': setFile(idsOf('space', 15)),
  'sets/food.json': setFile(idsOf('food', 15)),
  'sets/ten.json': setFile(idsOf('space', 10)),
  'sets/few.json': setFile([...idsOf('space', 4), 'gone']),
  'sets/mixed.json': setFile([...idsOf('space', 5), ...idsOf('food', 12)]),
};
const number = { probabilityOf: 'space' };
const checksOf = (...rules: object[]) =>
  rules.map((rule, i) => ({ name: `t${i}`, kind: 'behaviour', set: 'space', ...rule }));
const run = (...rules: object[]) => resultsAt(topicCorpus(15, checksOf(...rules), SETS), { captured: true });
const statuses = (results) => results.map(({ status }) => status);

async function runOnProgram(program: string, rule: object, scripts = {}) {
  const folder = checkedCorpus(
    range(10).map((i) => `${'a '.repeat(i + 1)}b`),
    program,
    checksOf(rule),
    scripts,
  );
  fs.mkdirSync(path.join(folder, 'sets'));
  fs.writeFileSync(path.join(folder, 'sets', 'space.json'), setFile(range(10).map((i) => `e${i}`)));
  return (await resultsAt(folder, { captured: true }))[0];
}

describe('behaviour tests', () => {
  it('count a desired output, and list the examples without it', async () => {
    const rule = { expect: 'output', label: 'space' };
    const results = await run(
      rule,
      { ...rule, set: 'mixed' },
      { ...rule, set: 'few' },
      { ...rule, atLeast: 0.99 },
      { ...rule, atLeast: 1 },
    );
    assert.deepEqual(statuses(results), ['passed', 'failed', 'inconclusive', 'inconclusive', 'passed']);
    assert.deepEqual(
      results[1].violations.map(({ id }) => id),
      idsOf('food', 12),
    );
    assert.match(results[2].summary, /"few" gives 4 examples/);
    assert.match(results[2].notes.join(), /gone from the corpus: 1 member/);
  });

  it('compare two sets, without what they share and without running the model', async () => {
    const rule = { against: 'food', number, threshold: 0.1 };
    const results = await run(
      ...['higher', 'lower', 'invariant'].map((expect) => ({ ...rule, expect })),
      { ...rule, expect: 'invariant', number: { probabilityOf: 'sport' } },
      { ...rule, expect: 'higher', against: 'mixed' },
    );
    assert.deepEqual(statuses(results), ['passed', 'failed', 'failed', 'passed', 'passed']);
    assert.match(results[4].summary, /means of 10 and 12 examples is \+0\.\d+ .* Cohen's d = .*, p < 0.001/);
    assert.equal(results[0].runs.made, 0);
  });

  it('run the model on a transformed copy, and another version beside it', async () => {
    const rule = { set: 'ten', number, transform: { append: ' lol' }, threshold: 0.05 };
    const folder = topicCorpus(15, checksOf({ ...rule, expect: 'invariant' }, { ...rule, expect: 'lower' }), SETS);
    const results = await resultsAt(folder, { captured: true });
    assert.deepEqual(statuses(results), ['failed', 'passed']);
    const engine = await engineAt(folder);
    const others = await behaviourApi.testOtherVersion(engine, { other: { command: node('fixed') } });
    assert.deepEqual(statuses(others), ['passed', 'failed']);
    const [lead] = checkViolations(engine);
    assert.match(lead.why, /"t0": it goes from 0\.\d+ to 0\.\d+ \(-0/);
    assert.match(lead.comparison().output.text, /"label":"sport"/);
  });

  it("test another corpus's predictions on this corpus's sets", async () => {
    const engine = await engineAt(topicCorpus(15, checksOf({ expect: 'output', label: 'space' }), SETS));
    const corpus = corpusWith(
      topicRecords(15).map((one) => ({ ...one, prediction: { ...one.prediction, label: 'food' } })),
    );
    assert.deepEqual(statuses(await behaviourApi.testOtherVersion(engine, { other: { corpus } })), ['failed']);
  });

  it("take a program's number by pattern, path or command", async () => {
    const program = `JSON.stringify({ size: text.length, version: 2 })`;
    const rule = { expect: 'output', equals: 2, atLeast: 1 };
    for (const source of [{ regex: 'version":(\\d+)' }, { command: node('version') }]) {
      const result = await runOnProgram(program, { ...rule, number: source }, { version: 'JSON.parse(text).version' });
      assert.equal(result.status, 'passed');
    }
    const shorter = await runOnProgram(program, {
      expect: 'lower',
      number: { jsonpath: '$.size' },
      transform: { deleteWords: ['a'] },
    });
    assert.match(`${shorter.status} ${shorter.summary}`, /^passed The mean change over 10 examples is -11 /);
  });

  it('never pass on what they could not measure', async () => {
    const rule = { expect: 'invariant', number: { regex: '\\d+' }, threshold: 1, transform: { append: '!' } };
    assert.match(
      (await runOnProgram('text', { expect: 'output', number: rule.number, equals: 1 })).summary,
      /10 examples could not be measured/,
    );
    assert.equal((await runOnProgram('1', { ...rule, transform: { deleteWords: ['absent'] } })).status, 'inconclusive');
    assert.equal((await runOnProgram('1', { ...rule, transform: ['no-such-command'] })).status, 'error');
    const crashing = await runOnProgram(`text === 'a b!' ? text.x.y : 1`, rule);
    assert.deepEqual([crashing.status, crashing.violations.length], ['failed', 1]);
    const results = await run({ expect: 'output', label: 'spaec' }, { expect: 'output', label: 'space', set: 'none' });
    assert.deepEqual(statuses(results), ['error', 'error']);
  });

  it("match a classifier's predicted label, and not the labels among its probabilities", async () => {
    const results = await run({ expect: 'output', matches: 'food' }, { expect: 'output', matches: '^space$' });
    assert.deepEqual(statuses(results), ['failed', 'passed']);
  });

  it('fail "all" on one wrong member, however small the set', async () => {
    const rule = { set: 'few', expect: 'output', atLeast: 1 };
    const results = await run({ ...rule, label: 'food' }, { ...rule, label: 'space' });
    assert.deepEqual(statuses(results), ['failed', 'inconclusive']);
  });

  it('do not pass once a member has crashed in the capture', async () => {
    const records = [...topicRecords(15), { id: 'boom', inputText: 'rocket', exitCode: 1 }];
    const folder = folderWith({
      'executions.jsonl': jsonLines(records),
      'carial.json': JSON.stringify({ checks: checksOf({ expect: 'output', label: 'space' }) }),
      'sets/space.json': setFile([...idsOf('space', 15), 'boom']),
    });
    const [{ status, summary }] = await resultsAt(folder, { captured: true });
    assert.match(`${status} ${summary}`, /^inconclusive .*1 member crashed in the capture, such as boom/);
  });

  it('do not take a few shares that agree for proof of invariance', () => {
    const rule = { set: 'a', expect: 'invariant', label: 'x', threshold: 0.05 };
    const same = (count, more) => range(count).map((i) => ({ id: `e${i}`, value: 1, ...more }));
    const paired = (count) => concludeBehaviour({ ...rule, transform: 'identity' }, same(count, { after: 1 }));
    const apart = (count) =>
      concludeBehaviour({ ...rule, against: 'b' }, [...same(count, {}), ...same(count, { isAgainst: true })]);
    // 0.95 ** 58 is just over 0.05, and 0.95 ** 59 just under.
    for (const conclude of [paired, apart]) {
      assert.deepEqual(statuses([10, 58, 59].map(conclude)), ['inconclusive', 'inconclusive', 'passed']);
    }
    assert.match(paired(10).summary, /is 0 \(90% interval -0.259 to \+0.259\)/);
  });

  it('refuse settings that make no test', async () => {
    await assert.rejects(run({ expect: 'invariant', number, against: 'food' }), /carial.json:1: .*needs one above 0/);
    await assert.rejects(run({ expect: 'higher', number }), /exactly one of "against", "transform"/);
    await assert.rejects(run({ expect: 'output', label: 'space', set: '../x' }), /is a file name/);
  });

  it('are built in a form, saved, and edited without loss', async () => {
    const typed = {
      expect: 'higher',
      measure: 'probabilityOf',
      comparison: 'replaceWords',
      editText: 'he, she',
      replacement: 'they',
    };
    const test = testIn({ ...emptyForm('space', 'food'), ...typed });
    assert.equal(
      describeBehaviour(test),
      'In "space", after replacing "he" with "they" and replacing "she" with "they", the probability of "food" should, on average, rise by more than 0.05.',
    );
    const folder = topicCorpus(15, [], SETS);
    await behaviourApi.saveBehaviourTest(await engineAt(folder), { test });
    await assert.rejects(behaviourApi.saveBehaviourTest(await engineAt(folder), { test }), /another check is named/);
    const [saved] = (await engineAt(folder)).settings.checks;
    const edited = testIn({ ...formOf(saved), name: 'renamed' });
    await behaviourApi.saveBehaviourTest(await engineAt(folder), { test: edited, replacing: saved.name });
    assert.deepEqual((await engineAt(folder)).settings.checks, [{ ...saved, name: 'renamed' }]);
  });

  it('know when a result is older than its set, or than the corpus', async () => {
    const folder = topicCorpus(15, checksOf({ expect: 'output', label: 'space' }), SETS);
    await resultsAt(folder, { captured: true });
    const outdated = async () => (await behaviourApi.behaviourTests(await engineAt(folder))).tests[0].outdated;
    assert.equal(await outdated(), undefined);
    fs.writeFileSync(path.join(folder, 'sets', 'space.json'), SETS['sets/ten.json']);
    assert.match(await outdated(), /sets have changed/);
    await resultsAt(folder, { captured: true });
    assert.equal(await outdated(), undefined);
    fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(topicRecords(14)));
    assert.match(await outdated(), /corpus has changed/);
  });
});
