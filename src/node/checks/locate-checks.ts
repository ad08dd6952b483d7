import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import path from 'node:path';
import { messageOf } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { readSettings, SETTINGS_FILE } from '../corpus/settings-file';
import { readTextIfAny } from '../read';

export interface LocatedChecks {
  file: string;
  /** Lines count from 0. */
  checks: { name: string; line: number }[];
  /** Why a file that has checks cannot be read. */
  problem?: string;
}

/** A corpus's checks and where they are written. Its executions are left unread. */
export async function locateChecks(folder: string): Promise<LocatedChecks> {
  const file = path.join(folder, SETTINGS_FILE);
  try {
    const text = readTextIfAny(file, LIMITS.settings);
    if (!text?.includes('"checks"')) return { file, checks: [] };
    const { checks } = await readSettings(folder);
    const json = parseTree(text)!;
    const lineOf = (position: number): number =>
      text.slice(0, findNodeAtLocation(json, ['checks', position])?.offset ?? 0).split('\n').length - 1;
    return { file, checks: checks.map(({ name }, position) => ({ name, line: lineOf(position) })) };
  } catch (error) {
    return { file, checks: [], problem: messageOf(error) };
  }
}
