import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { CaptureSummary, Changes } from '../../core/capture/request';
import { shardSuffix } from '../../core/capture/shard';
import { getOrAdd } from '../../core/collections';
import { crashCause } from '../../core/corpus/crashes';
import type { ExecutionRecord } from '../../core/corpus/record';
import { LIMITS } from '../../core/limits';
import { addGitAttributes } from '../corpus/git-attributes';
import { draftHistory } from '../corpus/keep-history';
import { EXECUTIONS_FILE, filesMatching, SWITCHING_FILE } from '../corpus/layout';
import { SETTINGS_FILE, updateSetting } from '../corpus/settings-file';
import { moveAll, writeJsonLines, writeWhole, type Move } from '../files';
import { readBytes } from '../read';
import type { Capture } from './plan';
import { noteFile, removeShardNotes, unlikeShards, writeShardNote } from './shard-notes';

/** Several files cannot change in one step. A mark tells a reader of the corpus if only some of them did. */
async function switchTo(file: string, moves: Move[], capture: Capture): Promise<void> {
  const { corpus, settings, shard, journal, replaced } = capture;
  await addGitAttributes(corpus);
  const mark = path.join(journal.folder, SWITCHING_FILE);
  const described = [path.join(corpus, SETTINGS_FILE), ...(shard ? [noteFile(corpus, shard)] : [])];
  const before = described.map((name) => (existsSync(name) ? readBytes(name, LIMITS.settings) : undefined));
  const wasMarked = existsSync(mark);
  writeFileSync(mark, '');
  await updateSetting(corpus, 'capture', () => settings);
  try {
    if (shard) await writeShardNote(corpus, shard, settings);
    moveAll(moves);
  } catch (error) {
    for (const [i, name] of described.entries())
      await (before[i] ? writeWhole(name, before[i]) : rm(name, { force: true }));
    if (!wasMarked) rmSync(mark);
    throw error;
  }
  if (!shard) removeShardNotes(replaced);
  for (const old of replaced) if (old.toLowerCase() !== file.toLowerCase()) rmSync(old, { force: true });
}

/** Makes the journal the corpus. The old corpus is untouched until the new one is written, and the journal goes last. */
export async function commit(capture: Capture, ids: readonly string[]): Promise<CaptureSummary> {
  const { corpus, settings, shard, journal, notes } = capture;
  capture.progress?.({ message: 'Writing the corpus', fraction: 1 });
  const groups = new Map<string, { count: number; smallest: string; bytes: number }>();

  function* records(): Generator<ExecutionRecord> {
    for (const id of ids) {
      capture.signal?.throwIfAborted();
      const { record, inputBytes: bytes = 0 } = journal.read(id);
      const cause = crashCause(record, settings.normalExitCodes);
      if (cause !== undefined) {
        const group = getOrAdd(groups, cause, () => ({ count: 0, smallest: id, bytes }));
        if (bytes < group.bytes) Object.assign(group, { smallest: id, bytes });
        group.count++;
      }
      yield record;
    }
  }

  const name = `executions${shardSuffix(shard)}.jsonl${settings.gzip ? '.gz' : ''}`;
  const drafts = path.join(journal.folder, 'drafts');
  const [draft, file] = [path.join(drafts, name), path.join(corpus, name)];
  let changes: Changes | undefined;
  try {
    const history = await draftHistory({ ...capture, ids, recordOf: (id) => journal.read(id).record }, drafts);
    changes = history.changes;
    await writeJsonLines(draft, records());
    await switchTo(file, [...history.moves, [draft, file]], capture);
  } finally {
    rmSync(drafts, { recursive: true, force: true, maxRetries: 3 });
  }
  journal.discard();
  notes.push(...unlikeShards(await filesMatching(corpus, EXECUTIONS_FILE)).map((warning) => `The ${warning}.`));

  const crashGroups = [...groups].map(([cause, { count, smallest }]) => ({ cause, count, smallest }));
  crashGroups.sort((a, b) => b.count - a.count);
  return { executions: ids.length, preset: settings.preset, crashGroups, changes, notes };
}
