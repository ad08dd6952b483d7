import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { CaptureSummary } from '../../core/capture/request';
import { shardSuffix } from '../../core/capture/shard';
import { getOrAdd } from '../../core/collections';
import { crashCause } from '../../core/corpus/crashes';
import type { ExecutionRecord } from '../../core/corpus/record';
import { updateSetting } from '../corpus/settings-file';
import { writeJsonLines, writeWhole } from '../files';
import { keepHistory } from './history';
import type { Capture } from './plan';

/** A verdict holds the hashes of what was seen, so git must leave line endings alone. */
const GIT_ATTRIBUTES = 'files/* -text\nreviews/*.jsonl merge=union\n';

export async function addGitAttributes(corpus: string): Promise<void> {
  const file = path.join(corpus, '.gitattributes');
  if (!existsSync(file)) await writeWhole(file, GIT_ATTRIBUTES);
}

/** Makes the journal the corpus. Until the one rename the old corpus is whole, and the journal outlasts every step. */
export async function commit(capture: Capture, ids: readonly string[]): Promise<CaptureSummary> {
  const { corpus, settings, shard, journal, replaced, notes } = capture;
  capture.progress?.({ message: 'Writing the corpus', fraction: 1 });
  const changes = replaced.length > 0 ? await keepHistory(capture, ids) : undefined;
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

  const file = path.join(corpus, `executions${shardSuffix(shard)}.jsonl${settings.gzip ? '.gz' : ''}`);
  await writeJsonLines(file, records());
  for (const old of replaced) if (old.toLowerCase() !== file.toLowerCase()) rmSync(old, { force: true });
  await updateSetting(corpus, 'capture', () => settings);
  await addGitAttributes(corpus);
  journal.discard();

  const crashGroups = [...groups].map(([cause, { count, smallest }]) => ({ cause, count, smallest }));
  crashGroups.sort((a, b) => b.count - a.count);
  return { executions: ids.length, preset: settings.preset, crashGroups, changes, notes };
}
