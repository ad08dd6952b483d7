// Calls an exported function: `MODULE#EXPORT FILE` once, on a file, and `MODULE#EXPORT` for each request of its parent.
// V8 counts this script too on every call, so it imports none of the rest of CARIAL.
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CallReply, CallRequest } from './protocol';

type Subject = (input: string | Buffer) => unknown;

/** Node's own code for a promise that never settles. */
const UNSETTLED = 13;

async function load(target: string): Promise<Subject> {
  const [, module, name = 'default'] = /^(.*?)(?:#([\w$]+))?$/s.exec(target)!;
  const file = existsSync(module) ? path.resolve(module) : module;
  const exported = await import(pathToFileURL(createRequire(path.resolve('caller.js')).resolve(file)).href);
  // Node lists only some of a CommonJS module's exports by name.
  const owner = typeof exported[name] === 'function' ? exported : exported.default;
  if (typeof owner?.[name] !== 'function') throw new Error(`${module} exports no function named "${name}"`);
  return (input) => owner[name](input);
}

async function call(subject: Subject, bytes: Buffer): Promise<void> {
  const result = await subject(isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : bytes);
  if (result === undefined) return;
  const isRaw = typeof result === 'string' || result instanceof Uint8Array;
  process.stdout.write(isRaw ? result : `${JSON.stringify(result, null, 2)}\n`);
}

async function exitCodeOf(work: () => Promise<unknown>): Promise<number> {
  process.exitCode = undefined;
  try {
    await work();
    return Number(process.exitCode ?? 0);
  } catch (error) {
    console.error(error);
    return 1;
  }
}

async function callOnce(target: string, file: string): Promise<void> {
  process.once('beforeExit', () => process.exit(UNSETTLED));
  const exitCode = await exitCodeOf(async () => call(await load(target), readFileSync(file)));
  // The module may have left a timer or a socket open.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(exitCode)));
}

async function serve(target: string): Promise<void> {
  const reply: (message: CallReply) => void = process.send!.bind(process);
  // The module must not take our parent for its own.
  delete process.send;
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  let subject: Subject;

  async function answer({ input, marker, withCoverage }: CallRequest): Promise<void> {
    const exitCode = await exitCodeOf(async () =>
      input === undefined ? (subject = await load(target)) : call(subject, Buffer.from(input, 'base64')),
    );
    process.stdout.write(marker);
    process.stderr.write(marker);
    // Taking the counts also resets them.
    const { result } = await session.post('Profiler.takePreciseCoverage');
    const own = result.filter(({ url }) => url.startsWith('file:'));
    reply({ exitCode, coverage: withCoverage ? { result: own } : undefined });
  }
  process.on('message', (request: CallRequest) => void answer(request));
  process.on('disconnect', () => process.exit());
}

const [target, file] = process.argv.splice(2);
void (file === undefined ? serve(target) : callOnce(target, file));
