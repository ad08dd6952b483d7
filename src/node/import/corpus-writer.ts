import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { mkdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Side } from '../../core/corpus/corpus';
import { extensionOf } from '../../core/corpus/languages';
import type { ExecutionRecord, TrainingItem } from '../../core/corpus/record';
import { InputError, type Place } from '../../core/errors';
import { MAX_CONTENT_BYTES } from '../corpus/content';
import { EXECUTIONS_FILE, filesMatching, TRAINING_FILE } from '../corpus/layout';
import { storeContent } from '../corpus/store-content';
import { fileError, writeJsonLines } from '../files';

export interface ExistingFiles {
  executions: string[];
  training: string[];
}

export async function existingFiles(folder: string): Promise<ExistingFiles> {
  const matching = async (pattern: RegExp): Promise<string[]> =>
    existsSync(folder) ? filesMatching(folder, pattern) : [];
  return { executions: await matching(EXECUTIONS_FILE), training: await matching(TRAINING_FILE) };
}

async function readContent(file: string, row?: Place): Promise<Buffer> {
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw new InputError(`${file} is not a file`, row);
    if (stats.size > MAX_CONTENT_BYTES) {
      throw new InputError(`${file} is larger than the limit of ${MAX_CONTENT_BYTES / 2 ** 20} MB`, row);
    }
    return await readFile(file);
  } catch (error) {
    throw fileError(error, row ? `read ${file}` : 'read', row ?? { file });
  }
}

/** Builds the new corpus in a hidden folder, and moves it into place only when it is whole. */
export class CorpusWriter {
  private readonly staging: string;
  private readonly stored = new Set<string>();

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
    const fields = await storeContent(this.staging, side, await readContent(file, row), extensionOf(file));
    Object.assign(record, { [side]: undefined }, fields, language && { [`${side}Language`]: language });
    if (fields[side]) this.stored.add(fields[side]);
  }

  async write(executions: AsyncIterable<ExecutionRecord>, training?: TrainingItem[]): Promise<void> {
    const isNew = !existsSync(this.folder);
    // Taking the old file's name makes the replacement one rename.
    const files = [
      ...(training ? [{ values: training, old: this.existing.training, name: 'training.jsonl' }] : []),
      { values: executions, old: this.existing.executions, name: 'executions.jsonl' },
    ].map((file) => ({ ...file, name: path.basename(file.old[0] ?? file.name) }));
    try {
      await mkdir(this.staging, { recursive: true });
      for (const { name, values } of files) await writeJsonLines(path.join(this.staging, name), values);
      // Nothing is awaited among these steps, so that a cancellation cannot fall between them.
      for (const name of [...this.stored, ...files.map(({ name }) => name)]) this.moveIn(name);
      for (const shard of files.flatMap(({ old }) => old.slice(1))) rmSync(shard);
    } catch (error) {
      throw fileError(error, 'write the corpus', { file: this.folder });
    } finally {
      await rm(this.staging, { recursive: true, force: true }).catch(() => undefined);
      // Only an empty folder can be removed, which is what a failed first import leaves.
      if (isNew) await rmdir(this.folder).catch(() => undefined);
    }
  }

  private moveIn(name: string): void {
    const target = path.join(this.folder, name);
    mkdirSync(path.dirname(target), { recursive: true });
    renameSync(path.join(this.staging, name), target);
  }
}
