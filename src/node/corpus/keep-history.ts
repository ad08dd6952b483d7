import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Changes } from '../../core/capture/request';
import { shardSuffix, type Shard } from '../../core/capture/shard';
import { maskerOf } from '../../core/changes/masks';
import type { Content } from '../../core/corpus/corpus';
import { crashCause } from '../../core/corpus/crashes';
import type { ExecutionRecord, HistoryRecord } from '../../core/corpus/record';
import type { Place } from '../../core/errors';
import type { Task } from '../../core/task';
import { contentOf } from './content';
import { HISTORY_FOLDER } from './layout';
import { readSettings } from './settings-file';
import { writeJsonLines, type Move } from '../files';
import { readPrevious } from './previous';

/** New executions that are about to take the place of a corpus's files. */
interface Replacement extends Task {
  corpus: string;
  shard?: Shard;
  replaced: readonly string[];
  settings: { normalExitCodes?: number[] };
  ids: readonly string[];
  recordOf(id: string): ExecutionRecord;
}

/** One more than the highest so far. Shards number their own files, which differ in suffix. */
function nextFile({ corpus, shard }: Replacement): string {
  const folder = path.join(corpus, HISTORY_FOLDER);
  const numbers = (existsSync(folder) ? readdirSync(folder) : []).map((name) =>
    Number(/^capture-(\d+)/.exec(name)?.[1] ?? 0),
  );
  return path.join(folder, `capture-${Math.max(0, ...numbers) + 1}${shardSuffix(shard)}.jsonl.gz`);
}

/**
 * Saves, in a new file among the `drafts`, each execution that is about to be changed or dropped, and the id of each new
 * one. The caller moves it in together with the new executions, so that a replacement which fails leaves no history.
 */
export async function draftHistory(
  capture: Replacement,
  drafts: string,
): Promise<{ changes?: Changes; moves: Move[] }> {
  if (capture.replaced.length === 0) return { moves: [] };
  const { corpus, ids, settings } = capture;
  const added = new Set(ids);
  const changes = { added: 0, changed: 0, removed: 0 };
  const mask = maskerOf(await readSettings(corpus));
  const partsOf = (record: ExecutionRecord, place: Place): { output?: Content; rest: string } => ({
    output: contentOf(record, 'output', corpus, place),
    rest: JSON.stringify([
      contentOf(record, 'input', corpus, place)?.hash,
      record.prediction?.label,
      crashCause(record, settings.normalExitCodes),
    ]),
  });
  const masked = (output?: Content): string | undefined => {
    const text = output?.text();
    return text === undefined ? output?.hash : mask(text);
  };

  async function* replaced(): AsyncGenerator<HistoryRecord> {
    for await (const [old, place] of readPrevious(capture.replaced)) {
      capture.signal?.throwIfAborted();
      if (added.delete(old.id)) {
        const [before, now] = [partsOf(old, place), partsOf(capture.recordOf(old.id), place)];
        if (before.rest === now.rest && before.output?.hash === now.output?.hash) continue;
        // Noise is no change to the user, but the old output must be kept for its verdict to carry over.
        if (before.rest !== now.rest || masked(before.output) !== masked(now.output)) changes.changed++;
      } else {
        changes.removed++;
      }
      yield { ...old, profile: undefined };
    }
    changes.added = added.size;
    for (const id of added) yield { id, absent: true };
  }

  const records = replaced();
  const first = await records.next();
  if (first.done) return { changes, moves: [] };
  async function* all(): AsyncGenerator<HistoryRecord> {
    yield first.value;
    yield* records;
  }
  const draft = path.join(drafts, 'history.jsonl.gz');
  await writeJsonLines(draft, all());
  return { changes, moves: [[draft, nextFile(capture)]] };
}
