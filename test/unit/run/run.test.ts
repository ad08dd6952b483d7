import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fillIn, runCommand } from '../../../src/node/run/command';
import { inParallel } from '../../../src/node/run/parallel';
import { programOf, runProgram } from '../../../src/node/run/program';
import { readSettings } from '../../../src/node/store/settings-file';
import { isRunning, recordsIn, until } from '../../support/capture';
import { folderWith, SAMPLE } from '../../support/files';

const cwd = folderWith();
const node = (code: string, ...args: string[]) => [process.execPath, '-e', code, '--', ...args];
const run = (command: string[], options = {}, text = 'hello') =>
  runCommand(command, { bytes: Buffer.from(text), name: 'deep/a.xml' }, { cwd, ...options });

/** Starts a grandchild in a process group of its own, notes both pids, and never ends. */
const FAMILY = `const { pid } = child_process.spawn(process.execPath, ['-e', 'setInterval(() => {}, 99)'], { detached: true, stdio: 'inherit' });
  fs.writeFileSync('pids.tmp', process.pid + ' ' + pid); fs.renameSync('pids.tmp', 'pids'); setInterval(() => {}, 99)`;
const familyEnds = (folder: string) =>
  until(() => !fs.readFileSync(path.join(folder, 'pids'), 'utf8').split(' ').map(Number).some(isRunning));

describe('running a command', () => {
  it('gives the input on standard input, unless the command names {input}', async () => {
    assert.equal(String((await run(node('process.stdin.pipe(process.stdout)'))).output), 'hello');
    const named = node('console.log(path.basename(process.argv[1]), fs.readFileSync(process.argv[1]) + "")', '{input}');
    assert.equal(String((await run(named)).output), 'a.xml hello\n');
  });

  it('takes the output from {output}, and removes its files', async () => {
    const code = 'fs.writeFileSync(process.argv[1], Buffer.of(0, 255)); console.error(process.argv[1]); console.log(1)';
    const { output, stderr } = await run(node(code, '{output}'), { outputExtension: 'png' });
    assert.deepEqual([...output], [0, 255]);
    assert.match(stderr, /output\.png\n$/);
    assert.equal(fs.existsSync(path.dirname(stderr.trim())), false);
  });

  it('fills in placeholders once, and leaves other braces alone', () => {
    assert.deepEqual(fillIn(['--in={input}', '{print}', '{constructor}'], { input: '$&{output}', output: 'x' }), [
      '--in=$&{output}',
      '{print}',
      '{constructor}',
    ]);
  });

  it('survives a program that does not read its input', async () => {
    assert.equal((await run(node('process.exit(3)'), {}, 'x'.repeat(5e6))).exitCode, 3);
  });

  it('says why a command cannot start', async () => {
    await assert.rejects(run(['no-such-program']), {
      name: 'InputError',
      message: /"no-such-program": no such program/,
    });
    await assert.rejects(run(node(''), { cwd: path.join(cwd, 'gone') }), /gone, does not exist/);
  });

  it('ends the whole process tree at the time-out', async () => {
    const folder = folderWith();
    const { timedOut, exitCode } = await run(node(FAMILY), { cwd: folder, timeoutMs: 2500 });
    assert.deepEqual([timedOut, exitCode], [true, undefined]);
    await familyEnds(folder);
  });

  it('ends the whole process tree on abort', async () => {
    const [folder, stop] = [folderWith(), new AbortController()];
    const running = run(node(FAMILY), { cwd: folder, signal: stop.signal });
    await until(() => fs.existsSync(path.join(folder, 'pids')));
    stop.abort();
    await assert.rejects(running, { name: 'AbortError' });
    await familyEnds(folder);
  });

  it('does not wait for a child that the program left holding its output', async () => {
    const code = `const child = child_process.spawn(process.execPath, ['-e', 'setInterval(() => {}, 99)'], { stdio: 'inherit' });
      console.log(child.pid); child.unref()`;
    const { output, exitCode } = await run(node(code));
    assert.equal(exitCode, 0);
    await until(() => !isRunning(Number(String(output))));
  });

  it('makes a crash of output past the cap, on standard output or in a file', async () => {
    const endless = node('for (;;) try { fs.writeSync(1, "x".repeat(9999)) } catch {}');
    const endlessFile = node(
      'setInterval(() => fs.appendFileSync(process.argv[1], Buffer.alloc(2e5)), 20)',
      '{output}',
    );
    for (const command of [
      endless,
      endlessFile,
      node('fs.writeFileSync(process.argv[1], Buffer.alloc(2e6))', '{output}'),
    ]) {
      const { signal, stderr, output } = await run(command, { maxOutputBytes: 2 ** 20, timeoutMs: 600_000 });
      assert.deepEqual([signal, output.length], ['SIGKILL', 0]);
      assert.match(stderr, /over the cap of 1 MB/);
    }
  });

  it('ends a program that logs without end', async () => {
    const endless = node('for (const text = Buffer.alloc(1e7, 45); ; ) fs.writeSync(2, text)');
    assert.match((await run(endless, { timeoutMs: 600_000 })).stderr, /standard error .*over the cap of 512 MB/);
  });

  it('keeps both ends of a long standard error', async () => {
    const { stderr } = await run(node('console.error("first" + "-".repeat(5e7) + "last"); process.exit(1)'));
    assert.match(stderr, /^first-+ \.\.\. -+\n\.\.\.\n-+ \.\.\. -+last\n$/);
    assert.ok(stderr.length < 9000);
  });

  it("runs a corpus's program as it was captured", async () => {
    const [{ id, inputText, outputText }] = recordsIn(SAMPLE);
    const program = programOf(SAMPLE, (await readSettings(SAMPLE)).capture);
    assert.equal(String((await runProgram(program, { bytes: Buffer.from(inputText), name: id })).output), outputText);
    assert.throws(() => programOf(SAMPLE, undefined), /does not say how to run the program/);
  });
});

describe('work in parallel', () => {
  it('keeps the order and the limit on jobs, and reports the time left', async () => {
    let [running, most] = [0, 0];
    const messages = [];
    async function work(ms: number) {
      most = Math.max(most, ++running);
      await delay(ms);
      running--;
      return ms;
    }
    const options = { title: 'Waiting', jobs: 2, alreadyDone: 6, progress: ({ message }) => messages.push(message) };
    assert.deepEqual(await inParallel([260, 230, 1, 2], work, options), [260, 230, 1, 2]);
    assert.equal(most, 2);
    assert.match(messages[1], /^Waiting: 7 of 10, about \d+ s left$/);
    assert.equal(messages.at(-1), 'Waiting: 10 of 10');
  });

  it('stops the other jobs at the first error, and waits for them', async () => {
    const ended = [];
    async function work(item: number, signal: AbortSignal) {
      if (item === 1) throw new Error('the cause');
      await delay(1e6, undefined, { signal }).finally(() => ended.push(item));
    }
    await assert.rejects(inParallel([0, 1, 2], work, { title: '', jobs: 2 }), /the cause/);
    assert.deepEqual(ended, [0]);
  });
});
