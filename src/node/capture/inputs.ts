import { existsSync } from 'node:fs';
import path from 'node:path';
import { getOrAdd } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { describeLimit, LIMITS } from '../../core/base/limits';
import { SETTINGS_FILE } from '../../core/settings/fields';
import { fileError, isInside, listFiles, statOf, withSlashes } from '../files/files';
import { readBytes } from '../files/read';
import { globFiles } from '../files/time-limit';

export interface InputFile {
  id: string;
  /** An absolute path. */
  file: string;
}

export interface FoundInputs {
  found: InputFile[];
  /** The deepest folder that holds all the patterns. An id is a path from there. */
  root: string;
  /** The patterns that matched nothing. */
  empty: string[];
}

export const readInput = (file: string): Buffer => readBytes(file, LIMITS.content);

/** A name that exists is taken as it stands, even if it looks like a glob. */
async function expand(pattern: string, cwd: string): Promise<{ base: string; list(): string[] | Promise<string[]> }> {
  const named = path.resolve(cwd, pattern);
  const stats = statOf(named);
  if (stats?.isDirectory()) return { base: named, list: () => listFiles(named) };
  if (stats) return { base: path.dirname(named), list: () => (stats.isFile() ? [named] : []) };
  // Few captures use a glob, so the others do not wait for the library to load.
  const { isDynamicPattern } = await import('tinyglobby');
  const steps = withSlashes(pattern).split('/');
  const fixed = steps.findIndex((_, i) => isDynamicPattern(steps[i]) && !statOf(path.resolve(cwd, upTo(steps, i + 1))));
  if (fixed < 0) return { base: named, list: () => [] };
  const base = path.resolve(cwd, upTo(steps, fixed));
  return {
    base,
    list: async () => (await globFiles(steps.slice(fixed).join('/'), base)).map((match) => path.join(base, match)),
  };
}

/** For each pattern, the deepest folder that holds all that it can match. */
export const basesOf = (patterns: readonly string[], cwd: string): Promise<string[]> =>
  Promise.all(patterns.map(async (pattern) => (await expand(pattern, cwd)).base));

/** A path as the settings hold it. What lies in the program's folder moves with it. */
export const asRecorded = (file: string, cwd: string, isAbsolute = false): string =>
  withSlashes(isAbsolute && !isInside(cwd, file) ? file : path.relative(cwd, file) || '.');

const upTo = (steps: string[], end: number): string => (end === 0 ? '.' : `${steps.slice(0, end).join('/')}/`);

export function commonFolder(folders: string[]): string {
  return folders.reduce((common, folder) => {
    while (!isInside(common, folder) && common !== path.dirname(common)) common = path.dirname(common);
    return common;
  });
}

/** A corpus may lie among the inputs: this one, or one that was captured from them before. */
function outsideCorpora(files: string[], base: string, corpus: string): string[] {
  const known = new Map<string, boolean>();
  const isInCorpus = (folder: string): boolean => {
    for (let at = folder; at !== base && isInside(base, at); at = path.dirname(at)) {
      if (at === corpus || existsSync(path.join(at, SETTINGS_FILE))) return true;
    }
    return false;
  };
  return files.filter((file) => !getOrAdd(known, path.dirname(file), () => isInCorpus(path.dirname(file))));
}

function refuseUnusable(file: string): void {
  const stats = statOf(file);
  // Node lists such a name with the bad bytes replaced, and can then neither open it nor pass it on.
  if (!stats && file.includes('\uFFFD')) throw new InputError('its name is not valid UTF-8. Rename it', { file });
  if (stats && stats.size > LIMITS.content.bytes) {
    throw new InputError(`is larger than ${describeLimit(LIMITS.content)}`, { file });
  }
}

/** The files that folders, names and globs stand for. */
export async function findInputs(patterns: string[], cwd: string, corpus: string): Promise<FoundInputs> {
  const expanded = await Promise.all(
    patterns.map(async (pattern) => {
      try {
        const { base, list } = await expand(pattern, cwd);
        if (base === corpus) throw new InputError('the inputs and the corpus need a folder each', { file: pattern });
        return { base, files: outsideCorpora(await list(), base, corpus) };
      } catch (error) {
        throw fileError(error, 'list the inputs', { file: pattern });
      }
    }),
  );
  const root = expanded.length > 0 ? commonFolder(expanded.map(({ base }) => base)) : cwd;
  const files = [...new Set(expanded.flatMap(({ files }) => files))];
  files.forEach(refuseUnusable);
  return {
    root,
    found: files.map((file) => ({ id: withSlashes(path.relative(root, file)), file })),
    empty: patterns.filter((_, i) => expanded[i].files.length === 0),
  };
}
