import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { fileError } from '../files';
import { folderStamp } from '../stamp';
import { PRIVATE_COMMAND_FILE } from './private-command';
import { SETTINGS_FILE } from './settings-file';

export const EXECUTIONS_FILE = /^executions.*\.jsonl(\.gz)?$/i;
export const TRAINING_FILE = /^training(\.private)?\.jsonl(\.gz)?$/i;
export const HISTORY_FOLDER = 'history';
export const HISTORY_FILE = /^capture-(\d+)(-\d+-of-\d+)?(?:\.private)?\.jsonl(\.gz)?$/;
export const FILES_FOLDER = 'files';
export const PRIVATE_FILES_FOLDER = 'files/private';
export const WHOLE_NOTE_FILE = 'carial-files.json';
export const JOURNAL_NAME = '.carial-capture';
export const JOURNAL_FOLDER = /^\.carial-capture(-\d+-of-\d+)?$/;
/** It is in a journal's folder for as long as the corpus may be part old and part new. */
export const SWITCHING_FILE = 'switching';
export const REVIEWS_FOLDER = 'reviews';
export const SETS_FOLDER = 'sets';
export const SET_FILE = /^[^.].*\.json$/i;

/** The twin of a JSON Lines file, which holds its records that have a credential. Git ignores it. */
export const privateName = (file: string): string => file.replace(/\.jsonl(\.gz)?$/i, '.private.jsonl');

export const isPrivate = (file: string): boolean => file.endsWith('.private.jsonl');

/** A pull or a checkout leaves private files as they were, so where an id is in both, the committed record is newer. */
export const privateLast = (files: readonly string[]): string[] =>
  files.toSorted((a, b) => Number(isPrivate(a)) - Number(isPrivate(b)));

const isReadAtOpening = (name: string): boolean =>
  [SETTINGS_FILE, WHOLE_NOTE_FILE, PRIVATE_COMMAND_FILE].includes(name) ||
  EXECUTIONS_FILE.test(name) ||
  TRAINING_FILE.test(name);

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

export async function historyFiles(corpus: string): Promise<string[]> {
  const folder = path.join(corpus, HISTORY_FOLDER);
  return existsSync(folder) ? filesMatching(folder, HISTORY_FILE) : [];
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
