import path from 'node:path';

/** Holds all that has a credential. It ignores itself, so git passes over it on every branch. */
export const PRIVATE_FOLDER = '.carial-private';

/** The file that has those records of a committed JSON Lines file which hold a credential. */
export const privateTwin = (corpus: string, file: string): string =>
  path.join(corpus, PRIVATE_FOLDER, path.basename(file).replace(/\.gz$/i, ''));

/** A twin's path from the corpus, for messages and notes. */
export const twinName = (file: string): string => `${PRIVATE_FOLDER}/${path.basename(privateTwin('', file))}`;
