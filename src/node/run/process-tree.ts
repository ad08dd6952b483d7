import { spawn, spawnSync } from 'node:child_process';
import type { Socket } from 'node:net';
import { groupBy } from '../../core/base/collections';

/** Elsewhere a child leads a process group of its own, so that one signal reaches all that it starts. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function descendantsOf(root: number): number[] {
  const listing = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }).stdout ?? '';
  const children = groupBy(listing.matchAll(/(\d+) +(\d+)/g), ([, , parent]) => Number(parent));
  const found = new Set([root]);
  for (const pid of found) for (const [, child] of children.get(pid) ?? []) found.add(Number(child));
  return [...found];
}

/** Ends a running child and everything that it started. */
export function killTree(pid: number): void {
  if (!HAS_PROCESS_GROUPS) {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  // A descendant may have left for a group of its own.
  for (const member of descendantsOf(pid)) {
    kill(-member);
    kill(member);
  }
}

/** Ends what a child left running when it exited. */
export function killLeftovers(pid: number): void {
  if (HAS_PROCESS_GROUPS) kill(-pid);
}

/** Remembers the last line that it was sent, and ends the process groups in it when its input closes. */
const SCRIPT = 'while read -r line; do last=$line; done; for group in $last; do kill -s KILL -- "-$group"; done';

const running = new Set<number>();
let pipe: Socket | undefined;

function start(): Socket {
  // In a group of its own, so that whatever ends ours spares it.
  const watchdog = spawn('/bin/sh', ['-c', SCRIPT], { cwd: '/', stdio: ['pipe', 'ignore', 'ignore'], detached: true });
  // Runs work as well without it.
  watchdog.on('error', () => {}).unref();
  return (watchdog.stdin as Socket).on('error', () => {}).unref();
}

function report(): void {
  (pipe ??= start()).write(`${[...running].join(' ')}\n`);
}

/**
 * Has a process group ended if we die first. No handler of ours runs after `kill -9`, but the system closes our end of
 * a pipe. Call the result once the group is gone, since its number will be used again.
 */
export function endWithUs(group: number): () => void {
  running.add(group);
  report();
  return () => {
    running.delete(group);
    report();
  };
}
