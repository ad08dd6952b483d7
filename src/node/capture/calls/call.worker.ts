// Calls an exported function: `MODULE#EXPORT FILE` once, on a file, and `MODULE#EXPORT` for each request of its parent.
// V8 counts this script too on every call, so it imports nothing from outside this folder.
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileCommonJs, FreshModules, withoutCallNumber } from './fresh-modules';
import { GRACE_MS, Leftovers, startTimer, stopTimer } from './leftovers';
import type { CallReply, CallRequest } from './protocol';
import { resultText, UnreadableResult } from './result-text';
import { SharedState } from './shared-state';

type Subject = (input: string | Buffer) => unknown;

/** Node's own code for a promise that never settles. */
const UNSETTLED = 13;
/** Node never frees an ES module, and each one makes it slower to take the coverage. */
const MOST_ES_SCRIPTS = 2000;

const words = process.argv.splice(2);
const isPrediction = words[0] === '--prediction';
const [target, inputFile] = words.slice(isPrediction ? 1 : 0);
const [, moduleName, exportName = 'default'] = /^(.*?)(?:#([\w$]+))?$/s.exec(target)!;
const leftovers = new Leftovers();

const newRequire = (): NodeJS.Require => createRequire(path.resolve('caller.js'));

function findModule(): { file: string; isCommonJs: boolean } {
  const file = newRequire().resolve(existsSync(moduleName) ? path.resolve(moduleName) : moduleName);
  const isScript = file.endsWith('.js') && compileCommonJs(readFileSync(file, 'utf8')) !== undefined;
  return { file, isCommonJs: isScript || file.endsWith('.cjs') };
}

async function load({ file, isCommonJs }: ReturnType<typeof findModule>): Promise<Subject> {
  const exported = isCommonJs ? { default: newRequire()(file) } : await import(pathToFileURL(file).href);
  leftovers.moduleLoaded();
  const owner = typeof exported[exportName] === 'function' ? exported : exported.default;
  if (typeof owner?.[exportName] === 'function') return (input) => owner[exportName](input);
  throw new Error(`${moduleName} exports no function named "${exportName}"`);
}

async function call(subject: Subject, bytes: Buffer): Promise<void> {
  const result = await subject(isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : bytes);
  process.stdout.write(await resultText(result, isPrediction));
  leftovers.resultGiven();
}

/** Ends as a program that made this one call would. */
async function callOnce(): Promise<void> {
  const exit = (): void => void process.stdout.write('', () => process.stderr.write('', () => process.exit()));
  const onUnsettled = (): void => void (process.exitCode = UNSETTLED);
  process.once('beforeExit', onUnsettled);
  try {
    await call(await load(findModule()), readFileSync(inputFile));
    startTimer(exit, GRACE_MS).unref();
  } catch (error) {
    process.exitCode = 1;
    // Node's own report of an error shows the line that threw it.
    if (typeof error === 'string' || (error instanceof Error && !(error instanceof UnreadableResult))) {
      startTimer(exit, 0);
      throw error;
    }
    console.error(error instanceof UnreadableResult ? `Error: ${error.message}` : error);
    exit();
  } finally {
    process.off('beforeExit', onUnsettled);
  }
}

/** Answers each request from modules that have just been loaded. Whatever is unusual is left to `callOnce`. */
async function serve(): Promise<void> {
  const reply: (message: CallReply) => void = process.send!.bind(process);
  const channel = process.channel!;
  // The module must not take our parent for its own.
  delete process.send;
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  const modules = new FreshModules();
  let found: ReturnType<typeof findModule> | undefined;
  let esScripts = 0;
  let onIdle = (): void => {};

  /** Runs until a process of its own would exit. */
  function runToEnd(input: string): Promise<CallReply> {
    return new Promise((resolve) => {
      let hasResult = false;
      let grace: NodeJS.Timeout | undefined;
      const end = (isClean: boolean): void => {
        stopTimer(grace);
        const endsByItself = process.listenerCount('exit') + process.listenerCount('beforeExit') === ownListeners;
        resolve({ exitCode: hasResult && endsByItself ? Number(process.exitCode ?? 0) : undefined, isClean });
      };
      onIdle = () => end(true);
      const callIt = async (subject: Subject): Promise<void> => {
        hasResult = await call(subject, Buffer.from(input, 'base64')).then(
          () => true,
          () => (leftovers.resultGiven(), false),
        );
        grace = startTimer(() => end(false), GRACE_MS).unref();
      };
      const loadIt = async (): Promise<Subject> => {
        if (!(found ??= findModule()).isCommonJs) modules.renameEsModules();
        return load(found);
      };
      loadIt().then(callIt, (error) => resolve({ isClean: false, loadError: String(error).split('\n')[0] }));
    });
  }

  async function answer({ input, marker, withCoverage }: CallRequest): Promise<void> {
    // With nothing of ours to keep it alive, the process tells when the call has left nothing to do.
    channel.unref();
    const ending = await runToEnd(input);
    channel.ref();
    process.exitCode = undefined;
    writeOutput(marker);
    writeError(marker);
    // Taking the counts also resets them.
    const { result } = await session.post('Profiler.takePreciseCoverage');
    const own = result.filter(({ url }) => url.startsWith('file:'));
    for (const script of own) {
      const url = withoutCallNumber(script.url);
      if (url !== script.url) esScripts++;
      script.url = url;
    }
    const tidied = [leftovers.clear(), modules.forget(), shared.restore()];
    const isClean = ending.isClean && !tidied.includes(false) && esScripts < MOST_ES_SCRIPTS;
    reply({ ...ending, isClean, coverage: withCoverage ? { result: own } : undefined });
  }

  const [writeOutput, writeError] = [process.stdout, process.stderr].map((stream) => stream.write.bind(stream));
  process.on('message', (request: CallRequest) => void answer(request));
  process.on('beforeExit', () => onIdle());
  process.on('disconnect', () => process.exit());
  const ownListeners = process.listenerCount('exit') + process.listenerCount('beforeExit');
  const shared = new SharedState();
}

void (inputFile === undefined ? serve() : callOnce());
