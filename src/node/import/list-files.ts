import { statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../core/base/errors';
import { findInputs } from '../capture/inputs';

export interface NamedFile {
  /** Its path from the folder or from the fixed start of the glob, with forward slashes. */
  name: string;
  file: string;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

export function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** One file, the files under a folder, or those that a glob matches, as capture would find them. */
export async function listFiles(source: string, corpus: string): Promise<NamedFile[]> {
  // A single report may lie in the corpus's own folder, which a folder of inputs may not be.
  if (isFile(source)) return [{ name: path.basename(source), file: source }];
  const { found } = await findInputs([source], process.cwd(), path.resolve(corpus));
  if (found.length === 0) throw new InputError('there is no file there', { file: source });
  return found.map(({ id, file }) => ({ name: id, file })).sort((a, b) => byName(a.name, b.name));
}

/** `a.gcov.json` gives itself, `a.gcov` and `a`. */
export function stemsOf(name: string): string[] {
  const stems = [name];
  for (let end = path.posix.extname(name); end; end = path.posix.extname(stems.at(-1)!)) {
    stems.push(stems.at(-1)!.slice(0, -end.length));
  }
  return stems;
}
