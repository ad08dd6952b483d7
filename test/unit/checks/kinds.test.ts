import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../../src/core/base/collections';
import { runChecks } from '../../../src/node/checks/run-checks';
import { checksApi } from '../../../src/node/engine/checks';
import { Cache } from '../../../src/node/files/cache';
import { updateSetting } from '../../../src/node/store/settings-file';
import { checkedCorpus, gist, node, resultsAt, script } from '../../support/checks';
import { engineAt, fail, pass, play, shownAfter, startReview } from '../../support/engine';
import { folderWith, jsonLines } from '../../support/files';

const golden = (more = {}) => ({ name: 'golden', kind: 'golden', command: node('old'), ...more });
const metamorphic = (transform, expect, more = {}) => ({
  name: 'relation',
  kind: 'metamorphic',
  transform,
  expect,
  ...more,
});
const resultOf = async (inputs, program, check, scripts?, settings?) =>
  (await resultsAt(checkedCorpus(inputs, program, [check], scripts, settings)))[0];
const outcome = async (...args: Parameters<typeof resultOf>) => gist(await resultOf(...args));
const DIES = '(() => { throw new Error("boom"); })()';

describe('a golden version', () => {
  it('finds the inputs whose outputs differ, and their copies', async () => {
    assert.equal(await outcome(['a', 'B', 'B'], 'text', golden(), { old: 'text.toLowerCase()' }), 'failed e1 e2');
  });

  it('respects masks, and the path of a temporary input', async () => {
    const check = golden({ program: node('now') });
    const stamped = 'process.argv[2] + " at " + process.pid';
    assert.equal(await outcome(['a'], 'text', check, { old: stamped, now: stamped }, { masks: ['at \\d+'] }), 'passed');
  });

  it('compares one number of the output', async () => {
    const check = golden({ number: { regex: 'total (\\S+)' }, tolerance: 1 });
    assert.equal(
      await outcome(['1', '5'], '`new total ${text}`', check, { old: '`total ${text * 1.5}`' }),
      'failed e1',
    );
  });

  it('is an error, never a pass, where a command cannot run', async () => {
    assert.match((await resultOf(['a'], 'text', golden())).summary, /For e0, .*Cannot find module/);
    assert.equal(await outcome(['a'], 'text', golden({ command: ['no-such-program'] })), 'error');
    assert.equal(await outcome(['a', 'b'], 'text', golden(), { old: `text == 'a' ? text : ${DIES}` }), 'error');
    assert.equal(await outcome(['a'], 'text', golden({ program: node('gone') }), { old: 'text' }), 'error');
  });

  it('is an error where a missing script ends with an exit code that is normal', async () => {
    const settings = { capture: { command: node('program'), normalExitCodes: [0, 1] } };
    const withScripts = (check, scripts = {}) => outcome(['a', 'b'], '""', check, scripts, settings);
    assert.equal(await withScripts(golden()), 'error');
    assert.equal(await withScripts(metamorphic('upper-case', 'same-output', { program: node('gone') })), 'error');
    assert.equal(await withScripts(golden(), { old: `text == 'a' ? '' : ${DIES}` }), 'passed');
  });

  it('is inconclusive where neither output can be read', async () => {
    assert.equal(await outcome(['1', '{'], 'text', golden({ compare: 'json' }), { old: 'text' }), 'inconclusive');
  });
});

describe('a metamorphic relation', () => {
  it('same-output, after a command', async () => {
    const check = metamorphic(node('pad'), 'same-output');
    const program = 'text.includes("!") ? text : text.trim()';
    assert.equal(await outcome(['a', 'b!'], program, check, { pad: 'text + "\\n"' }), 'failed e1');
  });

  it('close', async () => {
    assert.equal(
      await outcome(['1.00', '1'], 'text', metamorphic({ append: '1' }, 'close', { tolerance: 0.01 })),
      'failed e1',
    );
  });

  it('negated', async () => {
    assert.equal(
      await outcome(['2', '2.5'], 'Math.round(text)', metamorphic('negate-numbers', 'negated')),
      'failed e1',
    );
  });

  it('idempotent', async () => {
    assert.equal(
      await outcome(['a', 'a&b'], 'text.replace("&", "&amp;")', metamorphic(undefined, 'idempotent')),
      'failed e1',
    );
  });

  it('round-trip', async () => {
    const check = metamorphic(node('decode'), 'round-trip');
    assert.equal(
      await outcome(['a b', 'a+b'], 'text.replace(" ", "+")', check, { decode: 'text.replace("+", " ")' }),
      'failed e1',
    );
  });

  it('by command', async () => {
    const longer = 'process.exit(fs.statSync(process.argv[2]).size > fs.statSync(process.argv[1]).size ? 0 : 1)';
    const check = (command) => metamorphic({ append: 'x' }, [...command, '{first}', '{second}']);
    assert.equal(await outcome(['a', 'abc'], 'text.slice(0, 3)', check(['node', '-e', longer])), 'failed e1');
    assert.equal(await outcome(['a'], 'text', check(['node', 'missing.cjs'])), 'error');
  });

  it('takes a crash on the transformed input for a violation', async () => {
    const result = await resultOf(['a'], `text == 'a' ? text : ${DIES}`, metamorphic('upper-case', 'same-output'));
    assert.deepEqual(
      [gist(result), result.violations[0].group],
      ['failed e0', 'the program crashes on the second input: exit code 1: Error: boom, in program.cjs'],
    );
  });

  it('is inconclusive if it transforms nothing', async () => {
    assert.equal(await outcome(['1'], 'text', metamorphic('upper-case', 'same-output')), 'inconclusive');
  });

  it('runs the program twice for identity', async () => {
    assert.equal(await outcome(['1'], 'process.pid', metamorphic('identity', 'same-output')), 'failed e0');
  });

  it('is inconclusive with too few runs to tell', async () => {
    const { status, summary } = await resultOf(['1'], 'text', metamorphic('crlf', 'close', { repeats: { runs: 3 } }));
    assert.deepEqual([status, /It takes 6 runs/.test(summary)], ['inconclusive', true]);
  });

  it("compares a classifier's labels, or with a tolerance its probabilities", async () => {
    const model = 'JSON.stringify({ probabilities: { long: text.length / 8, short: 1 - text.length / 8 } })';
    const record = (inputText, label) => ({ id: inputText, inputText, prediction: { label } });
    const folder = folderWith({
      'model.cjs': script(model),
      'executions.jsonl': jsonLines([record('a', 'short'), record('abc', 'short')]),
      'carial.json': JSON.stringify({
        capture: { command: node('model'), prediction: true },
        checks: [
          metamorphic({ append: '!!' }, 'same-output'),
          metamorphic({ append: '!!' }, 'close', { name: 'near', tolerance: 0.25 }),
          metamorphic({ append: '!!' }, 'close', { name: 'nearer', tolerance: 0.2, number: { probabilityOf: 'long' } }),
        ],
      }),
    });
    const results = await resultsAt(folder);
    assert.deepEqual(results.map(gist), ['failed abc', 'passed', 'failed a abc']);
    assert.equal(results[0].violations[0].group, 'short becomes long');
  });
});

describe('running the program', () => {
  it('is never skipped for an earlier result, and is shared by the checks of one batch', async () => {
    const library = path.join(folderWith({ 'suffix.json': '[""]' }), 'suffix.json');
    const old = `text + require(${JSON.stringify(library)})[0]`;
    const engine = await engineAt(checkedCorpus(['a', 'b'], 'text', [golden(), golden({ name: 'again' })], { old }));
    const run = async (options = {}) =>
      (await runChecks(engine, options)).map((one) => `${gist(one)}, ${one.runs.made}`);
    assert.deepEqual(await run(), ['passed, 4', 'passed, 0']);
    fs.writeFileSync(library, '["!"]');
    assert.deepEqual(await run(), ['failed e0 e1, 4', 'failed e0 e1, 0']);
    const made = [];
    for (const batch of ['one', 'one', 'two']) made.push(...(await run({ names: ['golden'], batch })));
    assert.deepEqual(made, ['failed e0 e1, 4', 'failed e0 e1, 0', 'failed e0 e1, 4']);
  });

  it('leaves an earlier result its own outputs, when the check is edited and put back', async () => {
    const folder = checkedCorpus(['a'], 'text', [golden()], { old: '"first"', other: '"second"' });
    await resultsAt(folder);
    await updateSetting(folder, 'checks', () => [golden({ command: node('other') })]);
    await resultsAt(folder);
    await updateSetting(folder, 'checks', () => [golden()]);
    const { comparison } = checksApi.violation(await engineAt(folder), { name: 'golden', id: 'e0' });
    assert.equal(comparison.output.text, 'first');
  });

  it('gives the newest result as the last, even where the cache cannot keep it', async () => {
    const folder = checkedCorpus(['a'], 'text', [golden()], { old: 'text' });
    const [engine, cache] = [await engineAt(folder), process.env.CARIAL_CACHE];
    await runChecks(engine, {});
    fs.writeFileSync(path.join(folder, 'old.cjs'), script('"other"'));
    process.env.CARIAL_CACHE = path.join(folder, 'old.cjs');
    await runChecks(engine, {}).finally(() => (process.env.CARIAL_CACHE = cache));
    assert.equal((await checksApi.checks(engine))[0].last.status, 'failed');
  });

  it("judges today's program, not the captured outputs, unless asked to", async () => {
    const folder = checkedCorpus(['a'], 'text', [{ name: 'shouts', kind: 'signature', regex: '[A-Z]' }]);
    fs.writeFileSync(path.join(folder, 'program.cjs'), script('text.toUpperCase()'));
    const [result] = await resultsAt(folder);
    assert.deepEqual([gist(result), result.violations[0].outdatesCapture], ['failed e0', true]);
    assert.equal(gist((await resultsAt(folder, { captured: true }))[0]), 'passed');
  });

  it('keeps the cache within its bound', () => {
    const cache = new Cache('bounded', 100_000);
    for (const i of range(30)) cache.set(`key${i}`, Buffer.alloc(20_000));
    cache.trim();
    assert.equal(range(30).filter((i) => cache.get(`key${i}`)).length, 4);
  });
});

describe('violations in a review', () => {
  const inputs = range(40).map((i) => (i < 26 ? `${i}` : i < 36 ? `${i},` : `${i} `));
  const violatesByComma = (id) => inputs[id.slice(1)].includes(',');
  let folder: string;
  const review = async () => {
    fs.rmSync(path.join(folder, 'reviews'), { recursive: true, force: true });
    return startReview(await engineAt(folder), { run: 'r', strategy: 'smallest-first' });
  };

  before(async () => {
    folder = checkedCorpus(inputs, 'text', [golden()], { old: 'text.replace(/[, ]/, "")' });
    await resultsAt(folder, { captured: true });
    // Starting a review must not need it.
    fs.rmSync(path.join(folder, 'old.cjs'));
  });

  it('come first, a few of each group, with both outputs', async () => {
    const session = await review();
    const { offer } = session.step();
    assert.match(offer.why, /violates the check "golden"/);
    assert.deepEqual([offer.comparison().title, offer.comparison().output.text], ['Golden version', '26']);
    assert.equal(session.reviewed.state.verdicts.size, 0);
    assert.deepEqual(play(session, pass, 12), [
      'e26',
      'e36',
      'e27',
      'e37',
      'e28',
      'e38',
      'e0',
      'e1',
      'e2',
      'e3',
      'e4',
      'e5',
    ]);
  });

  it('go on coming from a group whose violations prove to be failures', async () => {
    const ids = play(await review(), (id) => (violatesByComma(id) ? fail(id, ['comma']) : pass(id)), 13);
    assert.deepEqual(ids.slice(6), ['e29', 'e0', 'e1', 'e30', 'e2', 'e3', 'e31']);
  });

  it('can be asked for', async () => {
    const engine = await engineAt(folder);
    await startReview(engine, { run: 'other' });
    const { offer } = await shownAfter(engine, 'continueReview', {
      request: { kind: 'violations', name: 'golden', ids: ['e39'] },
    });
    assert.deepEqual([offer.execution.id, offer.comparison.output.text], ['e39', '39']);
  });

  it('lapse when their execution changes', async () => {
    const records = inputs.map((inputText, i) => ({ id: `e${i}`, inputText, outputText: 'fixed', cost: i + 1 }));
    fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(records));
    assert.deepEqual(play(await review(), pass, 1), ['e0']);
  });
});
