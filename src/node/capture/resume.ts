import { statSync } from 'node:fs';
import path from 'node:path';
import { parseProfileKey } from '../../core/corpus/profile-key';
import type { Program } from '../run/program';
import type { Journal } from './journal';
import { locate } from './presets/preset';

const statOf = (file: string): { mtimeMs: number } | undefined => {
  try {
    const stats = statSync(file);
    return stats.isFile() ? stats : undefined;
  } catch {
    // An argument or a profile key need not be a path at all.
    return undefined;
  }
};

/**
 * Takes up an interrupted capture, unless the program has changed since: half of one version and half of another
 * would be a corpus of neither. Gives the file that changed, if one did.
 */
export async function resume(
  journal: Journal,
  { command, options: { cwd } }: Program,
  target?: string,
): Promise<string | undefined> {
  const keys = new Set<string>();
  await journal.resume(({ record }) => {
    for (const key in record.profile) keys.add(key);
  });
  if (!journal.isResumed) return undefined;

  const covered = [...keys].map(parseProfileKey).flatMap((key) => (key.kind === 'opaque' ? [] : key.file));
  // Later arguments may be files that the program itself writes.
  const script = target?.replace(/#[\w$]+$/, '') ?? command.slice(1).find((word) => !word.startsWith('-')) ?? [];
  const changed = [...new Set([locate(command[0], cwd) ?? [], script, covered].flat())].find((file) => {
    const modifiedAt = Math.floor(statOf(path.resolve(cwd, file))?.mtimeMs ?? 0);
    return modifiedAt > journal.startedAt && modifiedAt <= Date.now();
  });
  if (changed) journal.discard();
  return changed;
}
