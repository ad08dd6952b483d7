import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { captureWarnings } from '../../src/node/store/part-notes';
import { lackingExecutions } from '../../src/node/store/withheld';
import { captureIn, filesHolding, inputsOf, interruptCapture, recordsIn, tryCapture } from '../support/capture';
import { assertRefused, carial, carialJson } from '../support/cli';
import { githubToken, jumble } from '../support/credentials';
import { engineAt } from '../support/engine';
import { killedAt } from '../support/faults';
import { copyOf, corpusWith, folderWith, jsonLines } from '../support/files';
import { cloneOf, commitAll, git } from '../support/git';

const TOKEN = githubToken();

/** Copies its input. Some words make it tell what is in the file `secret`, which is never committed. */
const APP = `const fs = require('fs');
const input = fs.readFileSync(0);
const secret = fs.existsSync('secret') ? fs.readFileSync('secret', 'utf8') : 'none';
const text = input.toString();
console.error('signed in with ' + secret);
if (text === 'crash') throw new Error('refused: ' + secret);
if (text === 'hold') for (fs.writeFileSync('held', ''); ; );
process.stdout.write(text === 'tell' ? secret : text === 'arguments' ? process.argv.at(-1) : input);
`;
const RUN = 'in --out corpus --preset none -- node app.cjs';

describe('credentials in a corpus', () => {
  let cwd: string;
  const at = (name: string, folder = cwd) => path.join(folder, name);
  const project = (files: object) =>
    (cwd = folderWith({ 'app.cjs': APP, secret: TOKEN, '.gitignore': 'secret\n/in\n*.csv\n', ...files }));
  const idsIn = (folder: string) => recordsIn(at('corpus', folder)).map(({ id }) => id);
  const allow = (...notCredentials: string[]) => {
    const settings = JSON.parse(fs.readFileSync(at('corpus/carial.json'), 'utf8'));
    fs.writeFileSync(at('corpus/carial.json'), JSON.stringify({ ...settings, notCredentials }));
  };
  function cleanClone(secret = TOKEN) {
    const clone = cloneOf(cwd);
    assert.deepEqual(filesHolding(secret, clone), []);
    return clone;
  }

  it('are blanked in the standard error of a crash, and a normal run keeps none', () => {
    project(inputsOf('fine', 'crash'));
    const { byId, stdout } = captureIn(cwd, RUN);
    assert.match(stdout, /Error: refused: <\w+>/);
    assert.match(byId['1.txt'].stderr, /signed in with <credential>/);
    assert.equal(byId['0.txt'].stderr, undefined);
    assert.deepEqual(filesHolding(TOKEN.slice(0, 12), at('corpus')), []);
    const stopped = tryCapture(cwd, 'in/1.txt --out other --preset none -- node app.cjs');
    assertRefused(stopped, /refused: <credential>/);
    assert.ok(!stopped.stderr.includes(TOKEN));
  });

  it("are blanked in the crashes and known failures of a script's corpus", async () => {
    const { corpus } = await engineAt(
      corpusWith([
        { id: 'a', exitCode: 1, stderr: `Error: no ${TOKEN}` },
        { id: 'b', exitCode: 1, stderr: `Error: no ${githubToken('other')}` },
        { id: 'c', outputText: '', knownFailure: `expected ${TOKEN}` },
      ]),
    );
    const [{ cause, crashes }, ...others] = corpus.crashGroups;
    assert.match(cause, /Error: no <\w+>/);
    assert.deepEqual([others, crashes[0].stderr], [[], 'Error: no <credential>']);
    assert.equal(corpus.executions[0].knownFailure, 'expected <credential>');
  });

  it('keep their executions, files and history out of git, and a clone says what it lacks', async () => {
    project({
      ...inputsOf('fine', `key ${TOKEN}`, 'tell', `${'long '.repeat(60_000)}${TOKEN}`),
      'in/wide.txt': Buffer.from(`key ${TOKEN}`, 'utf16le'),
      'in/fine.bin': Buffer.of(0, 1),
    });
    const { stderr } = captureIn(cwd, RUN);
    assert.match(stderr, /4 executions with a credential .* 1.txt \(GitHub token\), 2.txt .*, 3.txt .*, wide.txt/);
    assert.ok(!stderr.includes(TOKEN));
    assert.equal(carialJson(['report', 'corpus', '--format', 'json'], { cwd }).executions, 6);
    assert.deepEqual(await captureWarnings(at('corpus')), []);

    for (const name of ['in/1.txt', 'in/3.txt']) fs.writeFileSync(at(name), name);
    assert.match(captureIn(cwd, '--again corpus').stdout, /: 2 changed\./);
    assert.deepEqual(
      (await engineAt(at('corpus'))).reviewed.history.flat().map(({ id }) => id),
      ['1.txt', '3.txt'],
    );

    const clone = cleanClone();
    assert.deepEqual(idsIn(clone), ['0.txt', '1.txt', '3.txt', 'fine.bin']);
    assert.equal(await lackingExecutions(at('corpus', clone)), 2);
    const report = carial(['report', 'corpus'], { cwd: clone });
    assert.deepEqual([report.status, /lacks 2 executions/.test(report.stderr)], [0, true]);
  });

  it('stay counted when a clone captures again, and come back with their inputs', async () => {
    project(inputsOf('fine', TOKEN, 'tell'));
    captureIn(cwd, RUN);
    const clone = cleanClone();
    fs.mkdirSync(at('in', clone));
    fs.writeFileSync(at('in/0.txt', clone), 'fine');
    for (const args of ['--again corpus', '--again corpus --prune', 'in --out corpus --only-new']) {
      assert.match(captureIn(clone, args).stdout, /no change/);
      assert.equal(await lackingExecutions(at('corpus', clone)), 2);
    }
    fs.writeFileSync(at('in/2.txt', clone), 'tell');
    assert.match(captureIn(clone, '--again corpus').stdout, /2 executions.*no change/);
    assert.equal(await lackingExecutions(at('corpus', clone)), 1);

    // The first machine still has its own private copy of the execution that is now committed.
    commitAll(clone);
    git(cwd, 'pull', clone, 'main');
    const { corpus, warnings } = await engineAt(at('corpus'));
    assert.deepEqual([corpus.indexOf.size, warnings], [3, []]);
    assert.equal(corpus.executions[corpus.indexOf.get('2.txt')].output.text(), 'none');
  });

  it('stay out of git on a branch that lacks the corpus, and after a clean', () => {
    const key = jumble(24);
    project({ ...inputsOf('fine', TOKEN), 'in/b.bin': Buffer.from(`\0${TOKEN}`) });
    commitAll(cwd);
    git(cwd, 'checkout', '-b', 'reviewed');
    captureIn(cwd, `${RUN} --api-key ${key}`);
    fs.writeFileSync(at('in/1.txt'), `${TOKEN} again`);
    captureIn(cwd, '--again corpus');
    const cleaned = copyOf(cwd);
    git(cleaned, 'clean', '-fd');
    commitAll(cwd);
    git(cwd, 'checkout', 'main');
    for (cwd of [cwd, cleaned]) for (const secret of [TOKEN, key]) cleanClone(secret);
  });

  it("count only on the branch that captured them, and outlive another branch's capture", async () => {
    const seen = async () => {
      const { corpus, reviewed } = await engineAt(at('corpus'));
      return [corpus.executions.map(({ input }) => input.text()), reviewed.lacking];
    };
    project(inputsOf('fine', `a ${TOKEN}`));
    captureIn(cwd, RUN);
    commitAll(cwd);
    assert.match(captureIn(cwd, '--again corpus').stdout, /no change/);
    assert.equal(git(cwd, 'status', '--porcelain'), '');
    git(cwd, 'checkout', '-b', 'later');
    for (const name of ['1', '2']) fs.writeFileSync(at(`in/${name}.txt`), `${name} ${TOKEN}`);
    captureIn(cwd, '--again corpus');
    commitAll(cwd);
    assert.deepEqual(await seen(), [['fine', `1 ${TOKEN}`, `2 ${TOKEN}`], 0]);
    git(cwd, 'checkout', 'main');
    assert.deepEqual(await seen(), [['fine', `a ${TOKEN}`], 0]);
    assert.deepEqual((await engineAt(at('corpus'))).reviewed.history, []);

    // This copy has only ever captured the later inputs.
    fs.rmSync(at('corpus/.carial-private'), { recursive: true });
    git(cwd, 'checkout', 'later');
    captureIn(cwd, '--again corpus');
    git(cwd, 'checkout', 'main');
    assert.deepEqual(await seen(), [['fine'], 1]);
    fs.rmSync(at('in/2.txt'));
    captureIn(cwd, '--again corpus');
    assert.deepEqual(await seen(), [['fine', `1 ${TOKEN}`], 0]);
  });

  it('leave the private folder when they are pruned', () => {
    project(inputsOf('fine', TOKEN));
    captureIn(cwd, RUN);
    fs.writeFileSync(at('in/1.txt'), `\0${TOKEN}`);
    captureIn(cwd, '--again corpus');
    fs.rmSync(at('in/1.txt'));
    captureIn(cwd, '--again corpus --prune');
    assert.deepEqual(filesHolding(TOKEN, at('corpus')), []);
  });

  it('are counted in every shard, and when all executions hold one', async () => {
    project(inputsOf(...[...'abcdef'].map(githubToken)));
    for (const shard of [1, 2]) captureIn(cwd, `--shard ${shard}/2 ${RUN}`);
    const clone = cleanClone(githubToken('a'));
    assertRefused(carial(['report', 'corpus'], { cwd: clone }), /empty: this copy lacks 6 executions/);
    captureIn(clone, '--again corpus');
    assert.equal(await lackingExecutions(at('corpus', clone)), 6);
    assert.match(captureIn(cwd, '--again corpus').stdout, /6 executions.*no change/);
    assert.deepEqual(await captureWarnings(at('corpus')), []);
  });

  it('are not committed from an interrupted capture', async () => {
    project({ 'in/0.bin': Buffer.from(`\0${TOKEN}`), 'in/1.txt': 'tell', 'in/2.txt': 'hold' });
    await interruptCapture(cwd, `--jobs 1 ${RUN}`, 'SIGKILL', () => fs.existsSync(at('held')));
    assert.notDeepEqual(filesHolding(TOKEN, at('corpus')), []);
    cleanClone();
  });

  if (process.platform !== 'win32') {
    it('are neither committed nor lost, at whatever step a capture is killed', async () => {
      const original = project({ 'in/0.bin': Buffer.from(`\0${TOKEN}`), 'in/1.txt': 'fine' });
      captureIn(cwd, 'in --out corpus -- cat');
      fs.rmSync(at('in/0.bin'));
      fs.writeFileSync(at('in/1.txt'), TOKEN);
      const args = ['capture', ...`in --out corpus --jobs 1 -- env A=${TOKEN} cat`.split(' ')];
      const { steps } = await killedAt(undefined, args, copyOf(original));
      for (let step = steps; step > 0; step -= 5) {
        cwd = copyOf(original);
        await killedAt(step, args, cwd);
        cleanClone();
        const { records } = captureIn(cwd, args.slice(1));
        assert.deepEqual([records.map(({ id }) => id), await captureWarnings(at('corpus'))], [['0.bin', '1.txt'], []]);
      }
    });
  }

  it('leave the committed files of an older corpus at its next capture', async () => {
    project({ ...inputsOf('fine'), 'in/b.bin': Buffer.from(`\0${TOKEN}`) });
    captureIn(cwd, RUN);
    allow('GitHub token');
    captureIn(cwd, '--again corpus --only-new');
    const old = [
      { id: '0.txt', inputText: 'fine', outputText: TOKEN, exitCode: 0 },
      { id: 'b.bin', inputText: 'x', exitCode: 1, stderr: `Error: ${TOKEN}` },
      { id: 'gone.txt', inputText: 'y', exitCode: 0, stderr: TOKEN },
    ];
    fs.mkdirSync(at('corpus/history'));
    fs.writeFileSync(at('corpus/history/capture-1.jsonl.gz'), gzipSync(jsonLines(old)));
    assert.equal(filesHolding(TOKEN, cloneOf(cwd)).length, 3);
    allow();
    assert.match(captureIn(cwd, '--again corpus --only-new').stdout, /no change/);
    cleanClone();
    assert.equal((await engineAt(at('corpus'))).reviewed.history.flat().length, 3);
  });

  it('are committed once one setting calls them a false alarm, by id, text or kind', async () => {
    const other = githubToken('other');
    project(inputsOf(TOKEN, other, `Authorization: Bearer ${jumble(30)}`, githubToken('real')));
    captureIn(cwd, RUN);
    allow('0.txt', other, 'bearer token');
    const { withheld, changes } = JSON.parse(captureIn(cwd, '--again corpus --only-new --json').stdout);
    assert.deepEqual([withheld, changes.changed], [[{ id: '3.txt', kind: 'GitHub token' }], 0]);
    assert.deepEqual(idsIn(cloneOf(cwd)), ['0.txt', '1.txt', '2.txt']);
  });

  it('stay out of the recorded command, which still runs where it was captured', () => {
    const key = jumble(24);
    project(inputsOf('fine', 'arguments'));
    for (const shard of [1, 2]) {
      const { stderr } = captureIn(cwd, `--shard ${shard}/2 ${RUN} --api-key ${key}`);
      assert.match(stderr, /The command holds a credential/);
    }
    const clone = cleanClone(key);
    assert.deepEqual(idsIn(clone), ['0.txt']);
    assertRefused(tryCapture(clone, '--again corpus'), /needs a credential that is not committed/);
    assert.equal(captureIn(cwd, '--again corpus').byId['1.txt'].outputText, key);
    cleanClone(key);
    captureIn(cwd, RUN);
    assert.equal(fs.existsSync(at('corpus/.carial-private/command.json')), false);
  });

  it('are given to the program in a check, and a clone says why it cannot run one', () => {
    project(inputsOf('arguments'));
    fs.writeFileSync(at('in/1.txt'), 'fine');
    captureIn(cwd, `${RUN} ${TOKEN}`);
    const settings = JSON.parse(fs.readFileSync(at('corpus/carial.json'), 'utf8'));
    const checks = [{ name: 'same', kind: 'golden', command: ['node', '-e', 'process.stdin.pipe(process.stdout)'] }];
    fs.writeFileSync(at('corpus/carial.json'), JSON.stringify({ ...settings, checks }));
    const run = (folder: string) => carial(['check', 'corpus', '--json'], { cwd: folder });
    assert.deepEqual(JSON.parse(run(cwd).stdout).checks[0].violations, ['0.txt']);
    const { status, stdout, stderr } = run(cleanClone());
    assert.notEqual(status, 0);
    assert.match(stdout + stderr, /needs a credential that is not committed/);
  });

  it('are blanked where a long standard error is cut', () => {
    project({
      ...inputsOf('a'),
      'app.cjs': `throw '-'.repeat(965) + ' ' + require('fs').readFileSync('secret') + ' '.repeat(9000) + '.';`,
    });
    captureIn(cwd, `--keep-going ${RUN}`);
    assert.deepEqual(filesHolding(TOKEN.slice(0, 20), at('corpus')), []);
  });

  it('are kept from git in an import, in ids, files and training items too', async () => {
    const rows = ['a,a.txt,cat', 'b,b.txt,cat', `u?t=${TOKEN},a.txt,dog`, 'd,d.bin,dog'];
    project({
      't.csv': ['id,image,pred', ...rows].join('\n'),
      'train.csv': `text,label\nfine,cat\n${TOKEN},dog\n`,
      'a.txt': 'fine',
      'b.txt': TOKEN,
      'd.bin': `\0${TOKEN}`,
      '.gitignore': 'secret\n*.csv\n/b.txt\n/d.bin\n',
      'corpus/.gitignore': 'mine',
    });
    const args = ['import', 't.csv', '--training', 'train.csv', '--out', 'corpus', '--replace', '--json'];
    for (let round = 0; round < 2; round++) {
      const { stdout, stderr } = carial(args, { cwd });
      assert.deepEqual(
        JSON.parse(stdout).withheld.map(({ id }) => id),
        ['b', 'u?t=<credential>', 'd'],
        stderr,
      );
      assert.match(stderr, /1 training item with a credential/);
    }
    const [here, there] = await Promise.all([cwd, cleanClone()].map((folder) => engineAt(at('corpus', folder))));
    assert.deepEqual([here.corpus.indexOf.size, here.corpus.training.length], [4, 2]);
    assert.deepEqual([there.corpus.indexOf.size, there.corpus.training.length], [1, 1]);
    assert.match(there.warnings.join(), /lacks 3 executions/);
    assert.match(fs.readFileSync(at('corpus/.gitignore'), 'utf8'), /^mine\n/);

    git(cwd, 'checkout', '-b', 'retrained');
    fs.appendFileSync(at('train.csv'), `more ${TOKEN},dog\n`);
    carial(args, { cwd });
    commitAll(cwd);
    assert.equal((await engineAt(at('corpus'))).corpus.training.length, 3);
    git(cwd, 'checkout', 'main');
    assert.equal((await engineAt(at('corpus'))).corpus.training.length, 1);
  });
});
