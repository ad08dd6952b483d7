import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { seededRandom } from '../../src/core/base/random';
import { assertRefused, carial, carialJson, CLI, reviewOverStdio } from '../support/cli';
import { engineAt, fail, pass, plainRecords } from '../support/engine';
import { corpusWith, folderWith, jsonLines, parseJsonLines } from '../support/files';

const report = (corpus, ...args) => carialJson(['report', corpus, '--format', 'json', ...args]);
const answer = (id) => (id.endsWith('3') ? fail(id, ['ends in 3'], 'major') : pass(id));
const CHEAPEST = ['--strategy', 'smallest-first'];

describe('carial review --stdio', () => {
  it('ends with the risk that the report gives, and repeats itself for a seed', async () => {
    const corpus = corpusWith(plainRecords(80));
    const [reviews, again] = [folderWith(), folderWith()];
    const { ids, offers, done, status } = await reviewOverStdio(
      corpus,
      ['--budget', '30', '--seed', '4', '--reviews', reviews],
      answer,
    );
    assert.deepEqual([status, done.reason, new Set(ids).size], [0, 'budget', 30]);
    for (const { why, risk } of offers)
      assert.ok(why && risk.low <= risk.estimate && risk.estimate <= risk.high && risk.high > 0);
    assert.deepEqual(report(corpus, '--reviews', reviews).risk, done.risk);
    assert.deepEqual(
      (await reviewOverStdio(corpus, ['--budget', '30', '--seed', '4', '--reviews', again], answer)).ids,
      ids,
    );
    assert.deepEqual(fs.readdirSync(corpus), ['executions.jsonl']);
  });

  it('ends with a done when its input does', () => {
    const { stdout, status } = carial(['review', corpusWith(plainRecords(3)), '--stdio', ...CHEAPEST], {
      input: `\ufeff${JSON.stringify(pass('e0'))}\r\n\r\n`,
    });
    assert.deepEqual(
      parseJsonLines(stdout).map(({ type, id }) => id ?? type),
      ['e0', 'e1', 'done'],
    );
    assert.equal(status, 0);
  });

  for (const [bad, message] of [
    [JSON.stringify(fail('e1', ['x'], 'awful')), /standard input:2: unknown severity "awful"/],
    [JSON.stringify(pass('e2')), /standard input:2: the answer is for "e2"/],
    ['{"id":"e1","verdict":"fine"}', /standard input:2: "verdict"/],
    ['pass', /standard input:2: not valid JSON/],
  ]) {
    it(`refuses ${bad}, and keeps the verdict before it`, () => {
      const corpus = corpusWith(plainRecords(3));
      assertRefused(
        carial(['review', corpus, '--stdio', ...CHEAPEST], { input: `${jsonLines([pass('e0')])}${bad}\n` }),
        message,
      );
      assert.equal(report(corpus).reviewed, 1);
    });
  }

  it('refuses bad usage and a bad corpus with status 2', () => {
    const corpus = corpusWith(plainRecords(1));
    assertRefused(carial(['review', corpus, '--strategy', 'best']), /unknown strategy "best"/);
    assertRefused(carial(['review', corpus, '--budget', 'lots']), /"lots" is not a budget/);
    assertRefused(carial(['review', corpus, '--seed', 'x']), /whole number/);
    assertRefused(carial(['review', path.join(corpus, 'gone')]), /gone: cannot open the corpus/);
  });

  it('keeps every acknowledged verdict, whenever it is killed', async () => {
    const corpus = corpusWith(plainRecords(3000));
    const random = seededRandom(1);
    const acknowledged = [];
    for (let round = 0; round < 12; round++) {
      let offers = 0;
      const { ids, done } = await reviewOverStdio(corpus, ['--strategy', 'random'], (id, child) => {
        // The second offer acknowledges the first answer, however slow the machine is.
        if (++offers === 2) setTimeout(() => child.kill('SIGKILL'), 5 + random() * 60);
        return answer(id);
      });
      assert.equal(done, undefined);
      acknowledged.push(...ids.slice(0, -1));
    }
    const { reviewed } = await engineAt(corpus);
    assert.ok(acknowledged.length > 0);
    assert.equal(new Set(acknowledged).size, acknowledged.length);
    for (const id of acknowledged)
      assert.equal(reviewed.state.verdicts.get(reviewed.indexOf(id))?.failed, id.endsWith('3'));
  });

  it('loses nothing when two processes review one corpus', async () => {
    const corpus = corpusWith(plainRecords(400));
    const runs = await Promise.all(
      ['1', '2'].map((seed) =>
        reviewOverStdio(corpus, ['--strategy', 'random', '--seed', seed, '--budget', '120'], answer),
      ),
    );
    const { log } = await engineAt(corpus);
    assert.deepEqual(log.entries.map(({ id }) => id).sort(), runs.flatMap(({ ids }) => ids).sort());
    assert.deepEqual([log.entries.length, log.warnings], [240, []]);
  });
});

describe('carial review in a terminal', () => {
  it('takes verdicts, symptoms by text and number, severities, notes and undo', async () => {
    const records = plainRecords(5).map((record) => ({ ...record, outputText: `\x1b[2J${record.id}\u00a0` }));
    const corpus = corpusWith(records);
    const keys = ['p', 'f', 'bad date', 'awful', '5', 'p', 'u', '?', 'n', 'look again', 'f', '1', 's', 'q'];
    const { stdout, stderr, status } = carial(['review', corpus, ...CHEAPEST], { input: `${keys.join('\n')}\n` });
    assert.equal(status, 0);
    assert.match(stdout, /‹U\+001B›\[2Je0‹U\+00A0›/);
    assert.match(stderr, /"awful" is not in the list[^]*Took back the pass of e2/);
    assert.match(stdout, /3 verdicts saved[^]*bad date \(critical; 2 confirmed/);
    const { unsure, entry } = (await engineAt(corpus)).reviewed.state.verdicts.get(2);
    assert.deepEqual([unsure, entry.note], [true, 'look again']);
  });

  if (process.platform === 'linux') {
    it('takes a key with no Enter in a real terminal, and ends at Ctrl+C', async () => {
      const command = `"${process.execPath}" "${CLI}" review .`;
      const terminal = spawn('script', ['-qec', command, '/dev/null'], { cwd: corpusWith(plainRecords(5)) });
      const keys = ['p', '\x03'];
      let screen = '';
      terminal.stdout.on('data', (data) => {
        screen += data;
        if (String(data).includes('[q]uit') && keys.length > 0) terminal.stdin.write(keys.shift());
      });
      assert.deepEqual(await once(terminal, 'close'), [0, null]);
      assert.match(screen, /1 verdict saved/);
    });
  }

  it('warns of a near name, and starts a change of mind from the verdict that stands', async () => {
    const corpus = corpusWith(plainRecords(5));
    const type = (first, ...keys) => carial(['review', corpus, '--first', first], { input: `${keys.join('\n')}\nq\n` });
    type('e0', 'f', 'bad date', 'trivial');
    assert.match(type('e1', 'f', 'bad dates', 'critical').stderr, /"bad dates" is a new symptom. Was "bad date" meant/);
    assert.match(type('e1', 'f', '').stderr, /\(Enter for bad dates\)/);
    type('e1', 'f', '1');
    assert.deepEqual(
      (await engineAt(corpus)).log.entries.slice(2).map(({ symptoms, severity }) => [symptoms, severity]),
      [
        [['bad dates'], 'critical'],
        [['bad date'], 'trivial'],
      ],
    );
  });

  it('takes a true label by its beginning, in any letter case, or as unknown', async () => {
    const prediction = { label: 'cat', probabilities: { cat: 0.6, dog: 0.3, dove: 0.1 } };
    const corpus = corpusWith(plainRecords(3).map(({ id, inputText }) => ({ id, inputText, prediction })));
    const keys = ['f', 'do', 'dov', 'f', 'doves', 'n', 'DOG', 'f', ''];
    const { stderr } = carial(['review', corpus], { input: `${keys.join('\n')}\n` });
    assert.match(stderr, /could be dog or dove[^]*"doves" is a new label, and "dove" is near/);
    assert.deepEqual(
      (await engineAt(corpus)).log.entries.map(({ label }) => label),
      ['dove', 'dog', undefined],
    );
  });
});

describe("a team's logs", () => {
  it('merge through git with no conflict', () => {
    const corpus = corpusWith(plainRecords(5));
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], {
        cwd: corpus,
        stdio: 'pipe',
      });
    const commit = (reviewer, id) => {
      assert.equal(carial(['judge', corpus, 'pass', id, '--reviewer', reviewer]).status, 0);
      git('add', '.');
      git('commit', '-m', id);
    };
    git('init', '-b', 'one');
    commit('first', 'e0');
    git('checkout', '-b', 'two');
    commit('second', 'e1');
    commit('second', 'e2');
    git('checkout', 'one');
    commit('first', 'e3');
    git('merge', 'two', '-m', 'merge');
    assert.equal(report(corpus).reviewed, 4);
  });
});
