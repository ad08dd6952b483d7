import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { SETTINGS_FILE } from '../../core/settings/fields';
import { fileError, folderStamp } from '../files/files';

/** Holds all that has a credential. It ignores itself, so git passes over it on every branch. */
export const PRIVATE_FOLDER = '.carial-private';

/** The file that has those records of a committed JSON Lines file which hold a credential. */
export const privateTwin = (corpus: string, file: string): string =>
  path.join(corpus, PRIVATE_FOLDER, path.basename(file).replace(/\.gz$/i, ''));

/** A twin's path from the corpus, for messages and notes. */
export const twinName = (file: string): string => `${PRIVATE_FOLDER}/${path.basename(privateTwin('', file))}`;

export const EXECUTIONS_FILE = /^executions.*\.jsonl(\.gz)?$/i;
export const TRAINING_FILE = /^training\.jsonl(\.gz)?$/i;
export const HISTORY_FOLDER = 'history';
export const HISTORY_FILE = /^capture-(\d+)(-\d+-of-\d+)?\.jsonl(\.gz)?$/;
export const FILES_FOLDER = 'files';
export const PRIVATE_FILES_FOLDER = `${PRIVATE_FOLDER}/files`;
export const WHOLE_NOTE_FILE = 'carial-files.json';
export const NOTE_FILE = /^(carial-files|shard-\d+-of-\d+)\.json$/;
export const JOURNAL_NAME = '.carial-capture';
export const JOURNAL_FOLDER = /^\.carial-capture(-\d+-of-\d+)?$/;
/** It is in a journal's folder for as long as the corpus may be part old and part new. */
export const SWITCHING_FILE = 'switching';
export const REVIEWS_FOLDER = 'reviews';
export const SETS_FOLDER = 'sets';
export const SET_FILE = /^[^.].*\.json$/i;

const isReadAtOpening = (name: string): boolean =>
  name === SETTINGS_FILE || [NOTE_FILE, EXECUTIONS_FILE, TRAINING_FILE].some((pattern) => pattern.test(name));

/** The paths of a folder's files whose names match, with `-2` before `-10`. */
export async function filesMatching(folder: string, pattern: RegExp): Promise<string[]> {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  try {
    return (await readdir(folder))
      .filter((name) => pattern.test(name))
      .sort((a, b) => (padded(a) < padded(b) ? -1 : 1))
      .map((name) => path.join(folder, name));
  } catch (error) {
    throw fileError(error, 'open the corpus', { file: folder });
  }
}

export const filesIfAny = async (folder: string, pattern: RegExp): Promise<string[]> =>
  existsSync(folder) ? filesMatching(folder, pattern) : [];

/** Those that other branches or captures left are among them. */
export const privateFiles = (corpus: string, pattern: RegExp): Promise<string[]> =>
  filesIfAny(path.join(corpus, PRIVATE_FOLDER), pattern);

export const committedHistoryFiles = (corpus: string): Promise<string[]> =>
  filesIfAny(path.join(corpus, HISTORY_FOLDER), HISTORY_FILE);

/** Each committed file, and then its private twin. */
export const historyFiles = async (corpus: string): Promise<string[]> =>
  (await committedHistoryFiles(corpus)).flatMap((file) => [file, privateTwin(corpus, file)].filter(existsSync));

/** Whether writing this file would replace executions, settings, a set or a log, or be read as one of them. */
export function isCorpusFile(corpus: string, reviews: string, file: string): boolean {
  const isIn = (folder: string): boolean => path.relative(folder, path.dirname(file)) === '';
  const name = path.basename(file);
  return (
    (isIn(corpus) && isReadAtOpening(name)) ||
    isIn(path.join(corpus, PRIVATE_FOLDER)) ||
    (isIn(reviews) && name.endsWith('.jsonl')) ||
    (isIn(path.join(corpus, SETS_FOLDER)) && SET_FILE.test(name)) ||
    (isIn(path.join(corpus, HISTORY_FOLDER)) && HISTORY_FILE.test(name))
  );
}

/** Changes whenever a file that was read at opening does. */
export const stampOf = async (folder: string): Promise<string> =>
  (await folderStamp(folder, isReadAtOpening)) + (await folderStamp(path.join(folder, PRIVATE_FOLDER)));

/** Holds the words of the captured command that `carial.json` has only with a blank in them. */
export const PRIVATE_COMMAND_FILE = `${PRIVATE_FOLDER}/command.json`;
