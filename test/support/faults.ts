import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { carial, CLI } from './cli';
import { folderWith } from './files';

const NOBODY = 65534;

/** Counts the calls that change the disk, and kills the process just before the chosen one. */
const KILL_HOOK = `
const fs = require('node:fs');
let steps = 0;
for (const owner of [fs, fs.promises]) {
  for (const name of Object.keys(owner).filter((name) => /^(write|appendFile|rename|rm|mkdir|fsync)(v|File)?(Sync)?$/.test(name))) {
    const real = owner[name];
    owner[name] = function (...args) {
      const counts = args[0] !== 1 && args[0] !== 2 && !String(args[0]).includes('carial-run-');
      if (counts && ++steps === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
      return real.apply(this, args);
    };
  }
}
process.on('exit', () => console.error('steps', steps));
`;
const hook = path.join(folderWith({ 'kill.cjs': KILL_HOOK }), 'kill.cjs');

/** Runs the command line, and kills it at a step of its writing. With no step, it says how many there were. */
export async function killedAt(step: number | undefined, args: string[], cwd: string) {
  const env = { ...process.env, KILL_AT: String(step) };
  const child = spawn(process.execPath, ['--require', hook, CLI, ...args], { cwd, env });
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  child.stdout.resume();
  await once(child, 'close');
  return { steps: Number(/^steps (\d+)/m.exec(stderr)?.[1]) };
}

export interface SmallDisk {
  folder: string;
  /** Runs the command line with room for at most so many kilobytes. */
  whileFull(args: string[], kilobytes: number): ReturnType<typeof carial>;
}

/** A real file system of 2 MB, where we may mount one. Elsewhere a limit on the size of files stands in for it. */
export async function withSmallDisk(use: (disk: SmallDisk) => unknown) {
  const folder = folderWith();
  const isMounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=2m', 'tmpfs', folder]).status === 0;
  function whileFull(args: string[], kilobytes: number) {
    if (!isMounted) {
      const limited = ['-c', `ulimit -f ${kilobytes}; exec "$@"`, 'sh', process.execPath, CLI, ...args];
      return spawnSync('sh', limited, { cwd: folder, encoding: 'utf8' });
    }
    const { bavail, bsize } = fs.statfsSync(folder);
    const filler = path.join(folder, 'filler');
    fs.writeFileSync(filler, Buffer.alloc(bavail * bsize - kilobytes * 1024));
    const result = carial(args, { cwd: folder });
    fs.rmSync(filler);
    return result;
  }
  try {
    await use({ folder, whileFull });
  } finally {
    if (isMounted) spawnSync('umount', [folder]);
  }
}

function setModes(folder: string, fileMode: number, folderMode: number) {
  for (const name of ['.', ...fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
    const file = path.join(folder, name);
    fs.chmodSync(file, fs.statSync(file).isDirectory() ? folderMode : fileMode);
  }
}

/** Runs the command line in a folder that it may only read. Root may write anywhere, so it becomes another user. */
export function inReadOnly(folder: string, args: string[]) {
  const user = process.getuid!() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  // That user may have no way into the checkout, or into the tests' own folder.
  const cli = path.join(folder, 'cli.cjs');
  for (const name of fs.existsSync(cli) ? [] : ['cli.cjs', 'commands.cjs', 'commands.cache'])
    fs.copyFileSync(path.join(path.dirname(CLI), name), path.join(folder, name));
  fs.chmodSync(path.dirname(folder), 0o711);
  setModes(folder, 0o444, 0o555);
  try {
    const env = { ...process.env, CARIAL_REVIEWER: 'tester', CARIAL_CACHE: folder };
    return spawnSync(process.execPath, [cli, ...args], { ...user, env, cwd: folder, encoding: 'utf8' });
  } finally {
    setModes(folder, 0o644, 0o755);
  }
}

/** Every file under a folder with its content, apart from those that are hidden or in a hidden folder. */
export const visibleFiles = (folder: string) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => !name.startsWith('.') && fs.statSync(path.join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(folder, name), 'latin1')]),
  );
