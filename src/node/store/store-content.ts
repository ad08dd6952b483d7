import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Place } from '../../core/base/errors';
import type { Content, Side } from '../../core/corpus/corpus';
import { languageOf } from '../../core/corpus/languages';
import { historyRecordSchema, type ExecutionRecord } from '../../core/corpus/record';
import { hashOf, writeWhole, type Move } from '../files/files';
import { readRecords } from '../files/lines';
import { contentOf, resolveInCorpus, textOf } from './content';
import {
  committedHistoryFiles,
  EXECUTIONS_FILE,
  FILES_FOLDER,
  filesIfAny,
  filesMatching,
  HISTORY_FILE,
  PRIVATE_FILES_FOLDER,
  privateFiles,
} from './layout';

const MAX_INLINE_BYTES = 256 * 1024;
const SIDES = ['input', 'output'] as const;
const STORED_NAME = /^[\da-f]{32}(\.[^/\\]*)?$/;

const stemFor = (bytes: Buffer): string => hashOf(bytes).slice(0, 32);

/**
 * The fields of a record for one input or output. Short text goes inline. Anything else goes to a file named by its
 * hash, so that writing it can never change what another execution refers to.
 */
export async function storeContent(
  staging: string,
  side: Side,
  bytes: Buffer,
  extension: string,
): Promise<Partial<ExecutionRecord>> {
  const text = textOf(bytes);
  const language = { [`${side}Language`]: text === undefined ? undefined : languageOf(extension, text) };
  if (text !== undefined && bytes.length <= MAX_INLINE_BYTES) return { [`${side}Text`]: text, ...language };
  const file = `${FILES_FOLDER}/${stemFor(bytes)}${extension && `.${extension}`}`;
  if (!existsSync(path.join(staging, file))) await writeWhole(path.join(staging, file), bytes);
  return { [side]: file, ...language };
}

const isStored = (file: string): boolean =>
  [FILES_FOLDER, PRIVATE_FILES_FOLDER].includes(path.posix.dirname(file)) &&
  STORED_NAME.test(path.posix.basename(file));

/** The files that records name. New ones wait in a folder that git ignores until it is known who may see them. */
export class StoredFiles {
  /** For each file that the records now name, the name under which it was found. */
  private readonly sources = new Map<string, string>();

  /** Both are real paths. */
  constructor(
    private readonly corpus: string,
    private readonly staging: string,
  ) {}

  read(file: string): Buffer {
    return readFileSync(resolveInCorpus(this.rootOf(file), file, { file: this.corpus }));
  }

  contentOf(record: ExecutionRecord, side: Side, place: Place): Content | undefined {
    return contentOf(record, side, this.rootOf(record[side]), place);
  }

  /** Makes a record name its files in the folder where they belong. It is the same object if it already does. */
  place<R extends ExecutionRecord>(record: R, isPrivate: boolean): R {
    for (const side of SIDES) {
      const source = record[side];
      if (source === undefined || !isStored(source)) continue;
      const file = `${isPrivate ? PRIVATE_FILES_FOLDER : FILES_FOLDER}/${path.posix.basename(source)}`;
      this.sources.set(file, source);
      if (file !== source) record = { ...record, [side]: file };
    }
    return record;
  }

  /** What brings the placed files into the corpus. One that changes folder is copied, as others may still name it. */
  moves(drafts: string): Move[] {
    return [...this.sources].flatMap(([file, source]): Move[] => {
      const [from, to] = [path.join(this.rootOf(source), source), path.join(this.corpus, file)];
      if (existsSync(to)) return [];
      if (file === source) return [[from, to]];
      const copy = path.join(drafts, file);
      mkdirSync(path.dirname(copy), { recursive: true });
      copyFileSync(from, copy);
      return [[copy, to]];
    });
  }

  private rootOf(file?: string): string {
    return file !== undefined && isStored(file) && existsSync(path.join(this.staging, file))
      ? this.staging
      : this.corpus;
  }
}

/** Deletes the stored files that no execution and no history names. A file of the user's is not named by its hash. */
export async function removeUnusedFiles(corpus: string): Promise<void> {
  const unused = new Set<string>();
  for (const folder of [FILES_FOLDER, PRIVATE_FILES_FOLDER].map((name) => path.join(corpus, name))) {
    for (const file of await filesIfAny(folder, STORED_NAME)) unused.add(file);
  }
  if (unused.size === 0) return;
  const naming = await Promise.all([
    filesMatching(corpus, EXECUTIONS_FILE),
    committedHistoryFiles(corpus),
    privateFiles(corpus, EXECUTIONS_FILE),
    privateFiles(corpus, HISTORY_FILE),
  ]);
  for (const file of naming.flat()) {
    for await (const [{ input, output, coverage }] of readRecords(file, historyRecordSchema)) {
      for (const named of [input, output, coverage]) {
        if (named !== undefined) unused.delete(path.resolve(corpus, named.replaceAll('\\', '/')));
      }
    }
  }
  for (const file of unused) {
    if (statSync(file).isFile() && path.basename(file).startsWith(stemFor(readFileSync(file)))) rmSync(file);
  }
}
