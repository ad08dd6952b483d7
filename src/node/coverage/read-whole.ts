import { readFile, stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { InputError } from '../../core/errors';
import { errorCode, fileError } from '../files';

/** Just under the longest string that V8 can hold. */
const MAX_BYTES = 500_000_000;

/** The bytes of a report or a table, unpacked if it is gzipped. */
export async function readWhole(file: string): Promise<Buffer> {
  const tooLarge = (): InputError => new InputError(`is larger than the limit of ${MAX_BYTES / 1e6} MB`, { file });
  try {
    if ((await stat(file)).size > MAX_BYTES) throw tooLarge();
    const saved = await readFile(file);
    const isGzip = saved[0] === 0x1f && saved[1] === 0x8b;
    return isGzip ? await promisify(gunzip)(saved, { maxOutputLength: MAX_BYTES }) : saved;
  } catch (error) {
    throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : fileError(error, 'read', { file });
  }
}

/** Tools copy stray bytes from source files and test output into their reports, so those are not an error. */
export const readReportText = async (file: string): Promise<string> => new TextDecoder().decode(await readWhole(file));
