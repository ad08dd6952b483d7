import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { getOrAdd } from '../../core/collections';
import { isInside } from '../corpus/content';

export const MOST_PROGRAM_FILES = 100_000;

/** What CARIAL itself writes in a corpus. */
const CORPUS_OWN =
  /^(carial\.json|executions.*\.jsonl(\.gz)?|reviews|sets|files|history|\.capture.*|\.gitattributes)$/i;
/** Written by running or by version control, and no part of a program. */
const BYSTANDERS = /^(\.git|__pycache__|\.DS_Store|.*\.log)$/;
/** These differ between two shells or windows, and no program's output should depend on them. */
const PASSING_VARIABLES =
  /^(_|PWD|OLDPWD|SHLVL|INIT_CWD|WINDOWID|COLUMNS|LINES|(npm|VSCODE|TERM|ITERM|WT|SSH|TMUX|XDG_SESSION|CARIAL)(_.*)?)$/;

export interface ProgramFiles {
  /** Changes whenever one of the files does. */
  stamp: string;
  /** When one was last changed, added or removed. */
  changedAt: number;
}

interface ProgramPlace {
  cwd: string;
  corpus: string;
  covered: string[];
  ignored: string[];
}

export const stableEnvironment = (): [string, string | undefined][] =>
  Object.entries(process.env)
    .filter(([name]) => !PASSING_VARIABLES.test(name))
    .sort();

function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    // An argument need not be a path at all.
    return undefined;
  }
}

function repositoryOf(folder: string): string | undefined {
  for (let at = folder; at !== path.dirname(at); at = path.dirname(at))
    if (existsSync(path.join(at, '.git'))) return at;
}

/** A script may load its neighbours, so it brings its folder. A program found on the PATH does not. */
function namedBy([program, ...args]: readonly string[], cwd: string): string[] {
  const isPath = /[\\/]/.test(program);
  const words = [...(isPath ? [program] : []), ...args.map((word) => word.replace(/^--?[\w-]+=/, ''))];
  const paths = words.flatMap((word) => {
    const file = path.resolve(cwd, word);
    const stats = word.includes('{') || word === path.sep ? undefined : statOf(file);
    return stats?.isDirectory() ? file : stats?.isFile() ? path.dirname(realpathSync(file)) : [];
  });
  return isPath ? paths : [...paths, which.sync(program, { nothrow: true }) ?? []].flat();
}

/** Undefined where the files are too many to watch, or cannot be listed. */
function survey(paths: string[], { corpus, ignored }: ProgramPlace): ProgramFiles | undefined {
  const queue = [...paths];
  const listed = new Set<string>();
  const hash = createHash('sha256');
  let changedAt = 0;
  try {
    for (const file of queue) {
      const stats = statOf(file);
      // A copy can keep the time of modification, but not that of the change.
      hash.update(stats?.isDirectory() ? `${file}\n` : `${file} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}\n`);
      const folder = stats?.isDirectory() ? realpathSync.native(file) : undefined;
      if (folder !== corpus) changedAt = Math.max(changedAt, stats?.ctimeMs ?? 0);
      if (!folder || listed.has(folder)) continue;
      listed.add(folder);
      for (const name of readdirSync(folder).sort()) {
        const child = path.join(folder, name);
        if (!BYSTANDERS.test(name) && !(folder === corpus && CORPUS_OWN.test(name)) && !ignored.includes(child))
          queue.push(child);
      }
      if (queue.length > MOST_PROGRAM_FILES) return undefined;
    }
  } catch {
    return undefined;
  }
  return { stamp: hash.digest('hex'), changedAt };
}

/**
 * Looks, once, at all that a command can be expected to read: the repository or folder that it runs in, the files
 * that were covered, and what it names.
 */
export function programWatcher(place: ProgramPlace): (command: readonly string[]) => ProgramFiles | undefined {
  const { cwd, covered } = place;
  const root = repositoryOf(cwd) ?? cwd;
  const outside = (files: string[]): string[] => [...new Set(files.filter((file) => !isInside(root, file)))].sort();
  const common = survey([root, ...outside(covered.map((file) => path.resolve(cwd, file)))], place);
  const known = new Map<string, { files?: ProgramFiles }>();
  return (command) =>
    getOrAdd(known, JSON.stringify(command), () => {
      const own = common && survey(outside(namedBy(command, cwd)), place);
      return {
        files: own && { stamp: common.stamp + own.stamp, changedAt: Math.max(common.changedAt, own.changedAt) },
      };
    }).files;
}
