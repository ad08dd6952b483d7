import assert from 'node:assert/strict';
import { spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT } from './files';

export const CLI = path.join(ROOT, 'dist', 'cli.cjs');

/** Runs the built command line to its end. */
export function carial(args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    maxBuffer: 2 ** 30,
    ...options,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

export function carialJson(args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = carial(args, options);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

export function assertRefused({ status, stderr }: ReturnType<typeof carial>, message: RegExp) {
  assert.match(stderr, message);
  assert.doesNotMatch(stderr, /^\s+at /m);
  assert.equal(status, 2);
}

/** Plays the reviewer over `review --stdio`. When `answerFor` gives nothing, standard input is closed. */
export async function reviewOverStdio(
  corpus: string,
  args: string[],
  answerFor: (id: string, child) => object | undefined,
) {
  const child = spawn(process.execPath, [CLI, 'review', corpus, '--stdio', ...args]);
  const closed = once(child, 'close');
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  // A test that kills the process goes on writing to it for a moment.
  child.stdin.on('error', () => {});
  const messages = [];
  for await (const line of createInterface({ input: child.stdout })) {
    const message = { ...JSON.parse(line), receivedAt: performance.now() };
    messages.push(message);
    const answer = message.type === 'next' ? answerFor(message.id, child) : undefined;
    if (answer) child.stdin.write(`${JSON.stringify(answer)}\n`);
    else child.stdin.end();
  }
  const [status] = await closed;
  const offers = messages.filter(({ type }) => type === 'next');
  return {
    status,
    stderr,
    offers,
    ids: offers.map(({ id }) => id),
    done: messages.find(({ type }) => type === 'done'),
  };
}
