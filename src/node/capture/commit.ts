import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { LIMITS } from '../../core/base/limits';
import { shardSuffix, type Shard } from '../../core/base/shard';
import type { ExecutionRecord } from '../../core/corpus/record';
import { groupCrashes } from '../../core/crashes/crashes';
import type { CaptureSettings } from '../../core/settings/capture';
import { SETTINGS_FILE } from '../../core/settings/fields';
import type { CaptureSummary, Changes } from '../../protocol/capture';
import { writeWhole } from '../files/files';
import { readBytes } from '../files/read';
import { inTurn } from '../store/claim';
import { makePrivateFolder } from '../store/git-files';
import { EXECUTIONS_FILE, filesMatching, PRIVATE_COMMAND_FILE, SWITCHING_FILE } from '../store/layout';
import { describeShard, unlikeShards } from '../store/part-notes';
import { Replacement } from '../store/replacement';
import { updateSetting, writePrivateCommand } from '../store/settings-file';
import type { Capture, Plan } from './plan';

const COMMAND_WITHHELD =
  `The command holds a credential. That is blanked in ${SETTINGS_FILE}, and kept in ${PRIVATE_COMMAND_FILE}, which git ` +
  `ignores. If it is a false alarm, add the argument to "notCredentials" in ${SETTINGS_FILE}.`;

export const executionsName = ({ gzip }: CaptureSettings, shard?: Shard): string =>
  `executions${shardSuffix(shard)}.jsonl${gzip ? '.gz' : ''}`;

/** Several files cannot change in one step. A mark tells a reader of the corpus if only some of them did. */
async function switchTo(replacement: Replacement, recorded: CaptureSettings, capture: Capture): Promise<void> {
  const { corpus, journal, claim } = capture;
  const [command, blanked] = [capture.settings.command ?? [], recorded.command ?? []];
  claim.confirm();
  if (command.some((word, i) => word !== blanked[i])) {
    makePrivateFolder(corpus);
    capture.notes.push(COMMAND_WITHHELD);
  }
  const mark = path.join(journal.folder, SWITCHING_FILE);
  const described = [SETTINGS_FILE, PRIVATE_COMMAND_FILE].map((name) => path.join(corpus, name));
  const before = described.map((name) => (existsSync(name) ? readBytes(name, LIMITS.settings) : undefined));
  const wasMarked = existsSync(mark);
  writeFileSync(mark, '');
  await updateSetting(corpus, 'capture', () => recorded);
  try {
    await writePrivateCommand(corpus, command, blanked);
    replacement.moveIn();
  } catch (error) {
    for (const [i, name] of described.entries())
      await (before[i] ? writeWhole(name, before[i]) : rm(name, { force: true }));
    if (!wasMarked) rmSync(mark);
    throw error;
  }
  await replacement.tidy();
}

/** Makes the journal the corpus. The old corpus is untouched until the new one is written, and the journal goes last. */
export async function commit(capture: Capture, { ids, settings }: Plan): Promise<CaptureSummary> {
  const { corpus, shard, journal, screen, notes } = capture;
  capture.progress?.({ message: 'Writing the corpus', fraction: 1 });
  const crashes: { id: string; cause: string; stderr?: string; input: { bytes: number } }[] = [];

  function* records(): Generator<ExecutionRecord> {
    for (const id of ids) {
      capture.signal?.throwIfAborted();
      const { record, inputBytes: bytes = 0 } = journal.read(id);
      const cause = screen.causeOf(record);
      if (cause !== undefined) crashes.push({ id, cause, stderr: screen.clean(record).stderr, input: { bytes } });
      yield record;
    }
  }

  const recorded = { ...settings, command: settings.command && screen.blankCommand(settings.command) };
  const replacement = new Replacement(capture);
  let changes: Changes | undefined;
  try {
    await replacement.draftExecutions(executionsName(settings, shard), records());
    changes = await replacement.draftHistory((id) => journal.read(id).record);
    await replacement.draftNote(shard && describeShard(recorded));
    const switchOver = (): Promise<void> => switchTo(replacement, recorded, capture);
    await (shard ? inTurn(corpus, capture, switchOver) : switchOver());
  } finally {
    replacement.discardDrafts();
  }
  journal.discard();
  notes.push(...replacement.notes);
  notes.push(...unlikeShards(await filesMatching(corpus, EXECUTIONS_FILE)).map((warning) => `The ${warning}.`));

  const crashGroups = groupCrashes(crashes).map(({ cause, crashes: members }) => ({
    cause,
    count: members.length,
    smallest: members[0].id,
  }));
  const { withheld } = replacement;
  return { executions: ids.length, preset: settings.preset, crashGroups, changes, withheld, notes };
}
