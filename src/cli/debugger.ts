import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { InputError, messageOf } from '../core/errors';
import type { Launch } from '../core/views/suspects';
import { isNode } from '../node/debug/launch';
import { asPython } from '../node/capture/presets/python-command';
import { underPythonDebugger } from '../node/debug/pdb';
import { fillIn } from '../node/run/command';

async function started(child: ChildProcess): Promise<ChildProcess> {
  await once(child, 'spawn').catch((error) => {
    throw new InputError(`cannot start "${child.spawnfile}": ${messageOf(error)}`);
  });
  return child;
}

/** Passes a stream on, and resolves with the first match in it. */
function watchFor(stream: Readable, pattern: RegExp, to: NodeJS.WriteStream): Promise<string> {
  return new Promise((resolve, reject) => {
    let seen = '';
    const look = (data: Buffer): void => {
      const match = pattern.exec((seen += data.toString()));
      if (!match) return;
      stream.off('data', look);
      resolve(match[0]);
    };
    stream.on('data', look).once('end', () => reject(new InputError('the debugger ended before it was ready')));
    stream.pipe(to, { end: false });
  });
}

/** The program runs apart from the debugger, so that each has a standard input of its own. */
async function inspect(
  [node, ...words]: string[],
  { cwd, inputFile, readsStandardInput, breakpoint }: Launch,
): Promise<void> {
  const input = readsStandardInput ? openSync(inputFile, 'r') : 'ignore';
  const program = await started(
    spawn(node, ['--inspect-brk=127.0.0.1:0', ...words], { cwd, stdio: [input, 'inherit', 'pipe'] }),
  );
  try {
    const address = await watchFor(program.stderr!, /(?<=ws:\/\/)[\d.]+:\d+(?=\/)/, process.stderr);
    const client = await started(spawn(node, ['inspect', address], { cwd, stdio: ['pipe', 'pipe', 'inherit'] }));
    const closed = once(client, 'close');
    await watchFor(client.stdout!, /[Bb]reak on start[^]*debug> /, process.stdout);
    if (breakpoint) {
      client.stdin!.write(
        `setBreakpoint(${JSON.stringify(path.posix.normalize(breakpoint.file))}, ${breakpoint.line}, undefined, true); cont\n`,
      );
    }
    process.stdin.pipe(client.stdin!);
    await closed;
  } finally {
    process.stdin.destroy();
    program.kill();
  }
}

/** Runs the program under `prefix`, such as gdb and its options, or else under Node's or Python's own debugger. */
export async function startDebugger(launch: Launch, prefix: readonly string[]): Promise<void> {
  const { command, cwd, inputFile, breakpoint } = launch;
  if (!command)
    throw new InputError('the corpus does not say how to run the program. Add "capture.command" to carial.json');
  if (prefix.length === 0 && isNode(command[0])) return inspect(command, launch);
  const python = asPython(command, cwd);
  if (prefix.length === 0 && !python) {
    throw new InputError('name a debugger after "--", as in: -- gdb -ex "break {file}:{line}" --args');
  }
  if (!breakpoint && prefix.some((word) => /\{(file|line)\}/.test(word)))
    throw new InputError('this execution has no suspect to stop at');
  const filled = fillIn(prefix, {
    file: breakpoint?.file ?? '',
    line: `${breakpoint?.line}`,
    input: inputFile,
  });
  const [program, ...words] = (python && underPythonDebugger(python, filled, launch)) ?? [...filled, ...command];
  // Ctrl+C belongs to the debugger.
  process.on('SIGINT', () => {});
  await once(await started(spawn(program, words, { cwd, stdio: 'inherit' })), 'close');
}
