import { execFile } from 'node:child_process';
import { homedir, userInfo } from 'node:os';
import path from 'node:path';

// Run from the home folder: a corpus may come from anywhere, and Windows looks for a program in the current one.
const gitName = (corpus: string): Promise<string> =>
  new Promise((resolve) => {
    execFile('git', ['-C', path.resolve(corpus), 'config', 'user.name'], { cwd: homedir() }, (_, name) =>
      resolve(name),
    );
  });

/** The name in CARIAL_REVIEWER, else the one that git commits under, else the login name. */
export const defaultReviewer = async (corpus: string): Promise<string> =>
  process.env.CARIAL_REVIEWER?.trim() || (await gitName(corpus)).trim() || userInfo().username;
