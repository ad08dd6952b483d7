import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { PRIVATE_FOLDER } from '../../src/node/store/layout';
import { readNotes } from '../../src/node/store/part-notes';
import { sealOf } from '../../src/node/store/withheld';
import { carial, CLI } from './cli';
import { parseJsonLines } from './files';

function recordsOf(folder: string, pattern: RegExp) {
  return fs
    .readdirSync(folder)
    .filter((name) => pattern.test(name))
    .flatMap((name) => {
      const bytes = fs.readFileSync(path.join(folder, name));
      return parseJsonLines((name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString());
    });
}

/** With the private records that a corpus's notes name. */
export function recordsIn(folder: string, pattern = /^executions/) {
  const hidden = path.join(folder, PRIVATE_FOLDER);
  if (!fs.existsSync(hidden)) return recordsOf(folder, pattern);
  const { withheld } = readNotes(
    folder,
    fs.readdirSync(folder).map((name) => path.join(folder, name)),
  );
  return [...recordsOf(folder, pattern), ...recordsOf(hidden, pattern).filter((one) => withheld.includes(sealOf(one)))];
}

/** The arguments of `carial capture`: a string is split at spaces. */
const argsOf = (args: string | string[]) => ['capture', ...(typeof args === 'string' ? args.split(' ') : args)];

export const tryCapture = (cwd: string, args: string | string[], env = process.env) =>
  carial(argsOf(args), { cwd, env });

/** Captures into `corpus` in a project's folder, and gives its executions by id. */
export function captureIn(cwd: string, args: string | string[], env = process.env) {
  const result = tryCapture(cwd, args, env);
  assert.equal(result.status, 0, result.stderr);
  const records = recordsIn(path.join(cwd, 'corpus'));
  return { ...result, records, byId: Object.fromEntries(records.map((record) => [record.id, record])) };
}

export async function until(holds: () => unknown) {
  for (const deadline = Date.now() + 60_000; !holds(); await delay(20)) assert.ok(Date.now() < deadline, `${holds}`);
}

/** Starts a capture, and signals it as soon as `isTime` holds. */
export async function interruptCapture(cwd: string, args: string, signal: NodeJS.Signals, isTime: () => unknown) {
  const child = spawn(process.execPath, [CLI, ...argsOf(args)], { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(child, 'close');
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  try {
    await until(() => isTime() || child.exitCode !== null);
  } finally {
    child.kill(signal);
  }
  const [status] = await closed;
  return { status, stderr };
}

/** A process that has ended, and that nobody has reaped yet, does not count. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Files `in/0.txt`, `in/1.txt`, ... with these texts. */
export const inputsOf = (...texts: string[]) => Object.fromEntries(texts.map((text, i) => [`in/${i}.txt`, text]));

export const outputsOf = (records) => records.map(({ outputText }) => outputText);

/** The files under a folder, apart from git's own, that hold a text: plain, gzipped or in UTF-16. */
export const filesHolding = (text: string, folder: string) =>
  fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const file = path.join(folder, name);
    if (name.split(path.sep)[0] === '.git' || !fs.statSync(file).isFile()) return false;
    const bytes = name.endsWith('.gz') ? gunzipSync(fs.readFileSync(file)) : fs.readFileSync(file);
    return bytes.includes(text) || bytes.includes(text, 0, 'utf16le');
  });
