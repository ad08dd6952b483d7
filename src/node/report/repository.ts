import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { groupBy, maxBy } from '../../core/base/collections';
import { LIMITS } from '../../core/base/limits';
import { isInside } from '../files/files';

const DEPENDENCY = /(^|\/)(node_modules|site-packages|dist-packages)\//;

/** A folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (let above = path.dirname(folder); above !== folders.at(-1); above = path.dirname(above)) folders.push(above);
  return folders;
}

const gitRootOf = (folder: string): string | undefined =>
  foldersUpFrom(folder).find((one) => existsSync(path.join(one, '.git')));

/** Undefined if there is no such file. One on another host is never asked for, which would send the user's credentials. */
function realFile(file: string): string | undefined {
  if (/^[\\/]{2}/.test(file) || !existsSync(file)) return undefined;
  return statSync(file).isFile() ? realpathSync.native(file) : undefined;
}

/** What is committed, or would be. Undefined where git is missing or refuses the folder. */
function filesInGit(root: string): string[] | undefined {
  // The repository's own settings may name a monitor to run. Windows looks for git in the current folder first.
  const { status, stdout } = spawnSync(
    'git',
    ['-C', root, '-c', 'core.fsmonitor=', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    { cwd: homedir(), encoding: 'utf8', maxBuffer: LIMITS.report.bytes, windowsHide: true },
  );
  return status === 0 ? stdout.split('\0').filter(Boolean) : undefined;
}

/** A folder of source files. Every path that it gives is from its root, with forward slashes and through no link. */
export class Repository {
  private readonly listed?: Map<string, string[]>;

  /** `root` is a real path. */
  constructor(
    readonly root: string,
    readonly isGit = false,
  ) {
    const files = isGit ? filesInGit(root) : undefined;
    this.listed = files && groupBy(files, (file) => path.posix.basename(file));
  }

  /** The git repository that holds this folder, if any. */
  static around(folder: string): Repository | undefined {
    const root = gitRootOf(realpathSync.native(folder));
    return root === undefined ? undefined : new Repository(root, true);
  }

  /** Undefined if the file is missing, lies outside, or is ignored by git. */
  pathOf(file: string): string | undefined {
    const real = realFile(file);
    if (real === undefined || !isInside(this.root, real)) return undefined;
    const inside = path.relative(this.root, real).split(path.sep).join('/');
    return !this.listed || this.listed.get(path.posix.basename(inside))?.includes(inside) ? inside : undefined;
  }

  /** The first of these files that is here. */
  firstOf(files: Iterable<string>): string | undefined {
    for (const file of files) {
      const inside = this.pathOf(file);
      if (inside !== undefined) return inside;
    }
    return undefined;
  }

  /** The file that a profile names, for a program that ran in `folder`. */
  source(folder: string, name: string): string | undefined {
    const real = realFile(path.resolve(folder, name));
    if (real === undefined) return this.byEnding(name.replaceAll('\\', '/'));
    if (isInside(this.root, real)) return this.pathOf(real);
    // The corpus may have been captured in another clone that is still there.
    const clone = gitRootOf(path.dirname(real));
    return clone && this.pathOf(path.join(this.root, path.relative(clone, real)));
  }

  /** A file to stand for the whole repository. */
  anyFile(): string | undefined {
    const files = [...(this.listed?.values() ?? [])].flat().sort();
    const readmes = files.filter((file) => /^readme[^/]*$/i.test(file));
    return this.firstOf([...readmes, ...files].map((file) => path.join(this.root, file)));
  }

  /** Java names a file by its package, which is shorter than its path. Go and other machines put folders before it. */
  private byEnding(name: string): string | undefined {
    if (DEPENDENCY.test(name)) return undefined;
    const namesakes = this.listed?.get(path.posix.basename(name)) ?? [];
    const longer = namesakes.filter((file) => `/${file}`.endsWith(`/${name}`));
    // A bare file name in common is too little, since any library may have an index.js.
    const shorter = namesakes.filter((file) => file.includes('/') && name.endsWith(`/${file}`));
    const best = longer.length === 1 ? longer[0] : maxBy(shorter, (file) => file.length);
    return best && this.pathOf(path.join(this.root, best));
  }
}
