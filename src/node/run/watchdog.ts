import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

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
