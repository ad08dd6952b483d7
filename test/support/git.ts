import { execFileSync } from 'node:child_process';
import { folderWith } from './files';

export const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=tester', '-c', 'user.email=tester@example.com', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** Commits all that git does not ignore, in a repository that is made if need be. */
export function commitAll(cwd: string) {
  git(cwd, 'init', '-b', 'main');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '--allow-empty', '-m', 'More');
}

/** What someone else gets of a folder. */
export function cloneOf(cwd: string) {
  commitAll(cwd);
  const clone = folderWith();
  git(clone, 'clone', cwd, '.');
  return clone;
}
