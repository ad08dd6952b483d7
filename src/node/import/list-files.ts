import { stat } from 'node:fs/promises';
import path from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { InputError } from '../../core/errors';

export interface NamedFile {
  /** Its path from the folder or from the fixed start of the glob, with forward slashes. */
  name: string;
  file: string;
}

const LITTER = ['**/Thumbs.db', '**/desktop.ini', '**/__MACOSX/**'];
const byName = new Intl.Collator('en', { numeric: true }).compare;

/** One file, the files under a folder, or those that a glob matches. Hidden files are left out. */
export async function listFiles(source: string): Promise<NamedFile[]> {
  const stats = await stat(source).catch(() => undefined);
  if (stats?.isFile()) return [{ name: path.basename(source), file: source }];
  const steps = stats ? [source, '**'] : source.replaceAll(path.sep, '/').split('/');
  const fixed = stats ? 1 : steps.findIndex((step) => step !== '' && isDynamicPattern(step));
  if (fixed < 0) throw new InputError('there is no such file or folder', { file: source });
  const cwd = steps.slice(0, fixed).join('/') || '.';
  const names = await glob(steps.slice(fixed).join('/'), { cwd, ignore: LITTER, expandDirectories: false });
  if (names.length === 0) throw new InputError(stats ? 'holds no files' : 'matches no files', { file: source });
  return names.sort(byName).map((name) => ({ name, file: path.join(cwd, name) }));
}

/** `a.gcov.json` gives itself, `a.gcov` and `a`. */
export function stemsOf(name: string): string[] {
  const stems = [name];
  for (let end = path.posix.extname(name); end; end = path.posix.extname(stems.at(-1)!)) {
    stems.push(stems.at(-1)!.slice(0, -end.length));
  }
  return stems;
}
