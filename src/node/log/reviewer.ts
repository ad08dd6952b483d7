import { spawnSync } from 'node:child_process';
import { homedir, userInfo } from 'node:os';

/** The name in CARIAL_REVIEWER, else the one that git commits under, else the login name. */
export function defaultReviewer(): string {
  // Run from the home folder: a corpus may come from anywhere, and Windows looks for a program in the current one.
  const gitName = (): string | undefined =>
    spawnSync('git', ['config', 'user.name'], { cwd: homedir(), encoding: 'utf8' }).stdout?.trim();
  return process.env.CARIAL_REVIEWER?.trim() || gitName() || userInfo().username;
}
