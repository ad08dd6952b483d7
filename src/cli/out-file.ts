import path from 'node:path';
import { InputError } from '../core/errors';
import { isCorpusFile, REVIEWS_FOLDER } from '../node/corpus/layout';
import type { CorpusOptions } from './options';

/** For an option that names a file to write. Call it before the work, which may be long. */
export function refuseCorpusFile(folder: string, { reviews }: CorpusOptions, option: string, file?: string): void {
  if (file !== undefined && isCorpusFile(folder, reviews ?? path.join(folder, REVIEWS_FOLDER), file))
    throw new InputError(`it is part of the corpus. Give ${option} another name`, { file });
}
