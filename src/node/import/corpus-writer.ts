import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, realpath, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import type { Changes } from '../../core/capture/request';
import { shardOf } from '../../core/capture/shard';
import type { Side } from '../../core/corpus/corpus';
import { extensionOf } from '../../core/corpus/languages';
import type { ExecutionRecord, TrainingItem } from '../../core/corpus/record';
import { InputError, namedAt, type Place } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { removeShardNotes } from '../capture/shard-notes';
import { addGitAttributes } from '../corpus/git-attributes';
import { draftHistory } from '../corpus/keep-history';
import { EXECUTIONS_FILE, filesMatching, TRAINING_FILE } from '../corpus/layout';
import { readSettings } from '../corpus/settings-file';
import { storeContent } from '../corpus/store-content';
import { fileError, moveAll, writeJsonLines, type Move } from '../files';
import { readBytes } from '../read';

interface ExistingFiles {
  executions: string[];
  training: string[];
}

export async function existingFiles(folder: string): Promise<ExistingFiles> {
  const matching = async (pattern: RegExp): Promise<string[]> =>
    existsSync(folder) ? filesMatching(folder, pattern) : [];
  return { executions: await matching(EXECUTIONS_FILE), training: await matching(TRAINING_FILE) };
}

/** The names of the corpus's files that an import would replace. The training file stays unless a new one is given. */
export async function filesToReplace(request: { out: string; training?: string }): Promise<string[]> {
  const { executions, training } = await existingFiles(request.out);
  return [...executions, ...(request.training === undefined ? [] : training)].map((file) => path.basename(file));
}

function readContent(file: string, row?: Place): Buffer {
  try {
    if (!statSync(file).isFile()) throw new InputError('is not a file', { file });
    return readBytes(file, LIMITS.content);
  } catch (error) {
    throw namedAt(row, fileError(error, 'read', { file }));
  }
}

const STAGING_FOLDER = /^\.import-[\da-f-]{36}$/;

/** Builds the new corpus in a hidden folder, and moves it into place only when it is whole. */
export class CorpusWriter {
  private readonly staging: string;
  private readonly stored = new Set<string>();
  /** What a reviewer would see of each new execution, to compare with the old ones. */
  private readonly incoming = new Map<string, ExecutionRecord>();

  constructor(
    private readonly folder: string,
    private readonly existing: ExistingFiles,
  ) {
    this.staging = path.join(folder, `.import-${randomUUID()}`);
  }

  /** Takes the file that a record names into the corpus, and makes the record name the copy. */
  async takeIn(record: ExecutionRecord, side: Side, row?: Place): Promise<void> {
    const file = record[side];
    if (file === undefined) return;
    const language = record[`${side}Language`];
    const fields = await storeContent(this.staging, side, readContent(file, row), extensionOf(file));
    Object.assign(record, { [side]: undefined }, fields, language && { [`${side}Language`]: language });
    if (fields[side]) this.stored.add(fields[side]);
  }

  /** Says how the executions differ from those that they replace, if there were any. */
  async write(executions: AsyncIterable<ExecutionRecord>, training?: TrainingItem[]): Promise<Changes | undefined> {
    const isNew = !existsSync(this.folder);
    // Taking the old file's name makes the replacement one rename. A shard's name would say that others are missing.
    const files = [
      ...(training ? [{ values: training, old: this.existing.training, name: 'training.jsonl' }] : []),
      { values: this.remembering(executions), old: this.existing.executions, name: 'executions.jsonl' },
    ].map((file) => ({ ...file, name: path.basename(file.old.find((old) => !shardOf(old)) ?? file.name) }));
    try {
      await this.makeStaging();
      for (const { name, values } of files) await writeJsonLines(path.join(this.staging, name), values);
      // These are named by their content, so the old executions cannot be harmed by them.
      for (const name of this.stored) moveAll([this.moveIn(name)]);
      const { changes, moves } = await this.draftHistory();
      await addGitAttributes(this.folder);
      const old = files.toReversed().flatMap(({ old }) => old.map((file) => path.basename(file)));
      const names = files.map(({ name }) => name);
      moveAll([...moves, ...this.swap(old, names)]);
      removeShardNotes(this.existing.executions);
      return changes;
    } catch (error) {
      throw fileError(error, 'write the corpus', { file: this.folder });
    } finally {
      await rm(this.staging, { recursive: true, force: true }).catch(() => undefined);
      // Only an empty folder can be removed, which is what a failed first import leaves.
      if (isNew) await rmdir(this.folder).catch(() => undefined);
    }
  }

  private async *remembering(records: AsyncIterable<ExecutionRecord>): AsyncGenerator<ExecutionRecord> {
    for await (const record of records) {
      const { profile, embedding, ...seen } = record;
      if (this.existing.executions.length > 0) this.incoming.set(record.id, seen);
      yield record;
    }
  }

  /** An import that was killed leaves its hidden folder, which can be as large as the corpus. */
  private async makeStaging(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    for (const left of await filesMatching(this.folder, STAGING_FOLDER))
      await rm(left, { recursive: true, force: true });
    await mkdir(this.staging);
  }

  private async draftHistory(): ReturnType<typeof draftHistory> {
    if (this.existing.executions.length === 0) return { moves: [] };
    const replacement = {
      corpus: await realpath(this.folder),
      replaced: this.existing.executions,
      settings: (await readSettings(this.folder)).capture ?? {},
      ids: [...this.incoming.keys()],
      recordOf: (id: string) => this.incoming.get(id)!,
    };
    return draftHistory(replacement, this.staging);
  }

  /** Old and new files never stand together: the old executions leave first and the new ones come last. */
  private swap(old: string[], names: string[]): Move[] {
    const isOneRename = names.length === 1 && old.every((name) => name === names[0]);
    const moveOut = (name: string): Move => [path.join(this.folder, name), path.join(this.staging, `old-${name}`)];
    return [...(isOneRename ? [] : old).map(moveOut), ...names.map((name) => this.moveIn(name))];
  }

  private moveIn(name: string): Move {
    return [path.join(this.staging, name), path.join(this.folder, name)];
  }
}
