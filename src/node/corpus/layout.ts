import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { fileError } from '../files';
import { folderStamp } from '../stamp';
import { SETTINGS_FILE } from './settings-file';

export const EXECUTIONS_FILE = /^executions.*\.jsonl(\.gz)?$/i;
export const TRAINING_FILE = /^training\.jsonl(\.gz)?$/i;
export const HISTORY_FOLDER = 'history';
export const HISTORY_FILE = /^capture-(\d+)(-\d+-of-\d+)?\.jsonl(\.gz)?$/;
export const JOURNAL_FOLDER = /^\.capture(-\d+-of-\d+)?$/;
/** It is in a journal's folder for as long as the corpus may be part old and part new. */
export const SWITCHING_FILE = 'switching';
export const REVIEWS_FOLDER = 'reviews';
export const SETS_FOLDER = 'sets';
export const SET_FILE = /^[^.].*\.json$/i;

const isReadAtOpening = (name: string): boolean =>
  name === SETTINGS_FILE || EXECUTIONS_FILE.test(name) || TRAINING_FILE.test(name);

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

/** Whether writing this file would replace executions, settings, a set or a log, or be read as one of them. */
export function isCorpusFile(corpus: string, reviews: string, file: string): boolean {
  const isIn = (folder: string): boolean => path.relative(folder, path.dirname(file)) === '';
  const name = path.basename(file);
  return (
    (isIn(corpus) && isReadAtOpening(name)) ||
    (isIn(reviews) && name.endsWith('.jsonl')) ||
    (isIn(path.join(corpus, SETS_FOLDER)) && SET_FILE.test(name)) ||
    (isIn(path.join(corpus, HISTORY_FOLDER)) && HISTORY_FILE.test(name))
  );
}

/** Changes whenever a file that was read at opening does. */
export const stampOf = (folder: string): Promise<string> => folderStamp(folder, isReadAtOpening);
