import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../core/errors';
import { isInside, MAX_CONTENT_BYTES } from '../corpus/content';
import { fileError } from '../files';
import { MEGABYTE } from '../run/process';

export interface InputFile {
  id: string;
  /** An absolute path. */
  file: string;
}

/** Hidden files, and those that Windows leaves in a folder. */
const NOT_AN_INPUT = /^(\..*|thumbs\.db|desktop\.ini)$/is;

export const withSlashes = (file: string): string => file.split(path.sep).join('/');

const statOf = (file: string): ReturnType<typeof statSync> => statSync(file, { throwIfNoEntry: false });

/** Every file under a folder. A link to a file counts. A link to a folder is not followed, since it may loop. */
export function listFiles(root: string): string[] {
  const files: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, entry.name);
      if (NOT_AN_INPUT.test(entry.name)) continue;
      if (entry.isDirectory()) folders.push(file);
      else if (entry.isFile() || statOf(file)?.isFile()) files.push(file);
    }
  }
  return files;
}

/** A name that exists is taken as it stands, even if it looks like a glob. */
async function expand(pattern: string, cwd: string): Promise<{ base: string; files: string[] }> {
  const named = path.resolve(cwd, pattern);
  const stats = statOf(named);
  if (stats?.isDirectory()) return { base: named, files: listFiles(named) };
  if (stats) return { base: path.dirname(named), files: stats.isFile() ? [named] : [] };
  // Few captures use a glob, so the others do not wait for the library to load.
  const { globSync, isDynamicPattern } = await import('tinyglobby');
  const steps = withSlashes(pattern).split('/');
  const fixed = steps.findIndex((_, i) => isDynamicPattern(steps[i]) && !statOf(path.resolve(cwd, upTo(steps, i + 1))));
  if (fixed < 0) return { base: named, files: [] };
  const base = path.resolve(cwd, upTo(steps, fixed));
  const matches = globSync(steps.slice(fixed).join('/'), { cwd: base, expandDirectories: false });
  return { base, files: matches.map((match) => path.join(base, match)) };
}

const upTo = (steps: string[], end: number): string => (end === 0 ? '.' : `${steps.slice(0, end).join('/')}/`);

function commonFolder(folders: string[]): string {
  return folders.reduce((common, folder) => {
    while (!isInside(common, folder) && common !== path.dirname(common)) common = path.dirname(common);
    return common;
  });
}

/**
 * The files that folders, names and globs stand for, and the patterns that matched nothing. An id is the path from
 * the deepest folder that holds all the patterns.
 */
export async function findInputs(
  patterns: string[],
  cwd: string,
  corpus: string,
): Promise<{ found: InputFile[]; empty: string[] }> {
  const expanded = await Promise.all(
    patterns.map(async (pattern) => {
      try {
        const { base, files } = await expand(pattern, cwd);
        if (base === corpus) throw new InputError('the inputs and the corpus need a folder each', { file: pattern });
        // A corpus may lie among its inputs, or hold them.
        return { base, files: isInside(base, corpus) ? files.filter((file) => !isInside(corpus, file)) : files };
      } catch (error) {
        throw fileError(error, 'list the inputs', { file: pattern });
      }
    }),
  );
  const root = expanded.length > 0 ? commonFolder(expanded.map(({ base }) => base)) : cwd;
  const files = [...new Set(expanded.flatMap(({ files }) => files))];
  const oversized = files.find((file) => (statOf(file)?.size ?? 0) > MAX_CONTENT_BYTES);
  if (oversized) {
    throw new InputError(`an input may be at most ${MAX_CONTENT_BYTES / MEGABYTE} MB`, { file: oversized });
  }
  return {
    found: files.map((file) => ({ id: withSlashes(path.relative(root, file)), file })),
    empty: patterns.filter((_, i) => expanded[i].files.length === 0),
  };
}
