import { spawnSync } from 'node:child_process';
import { groupBy } from '../../core/collections';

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
