import { spawnSync } from 'node:child_process';
import { homedir, userInfo } from 'node:os';
import path from 'node:path';

/** The name in CARIAL_REVIEWER, else the one that git commits under, else the login name. */
export function defaultReviewer(corpus: string): string {
  // Run from the home folder: a corpus may come from anywhere, and Windows looks for a program in the current one.
  const gitName = (): string | undefined =>
    spawnSync('git', ['-C', path.resolve(corpus), 'config', 'user.name'], {
      cwd: homedir(),
      encoding: 'utf8',
    }).stdout?.trim();
  return process.env.CARIAL_REVIEWER?.trim() || gitName() || userInfo().username;
}
