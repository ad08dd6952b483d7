import { readFile, stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { InputError, messageOf } from '../../core/errors';

/** Just under the longest string that V8 can hold. */
const MAX_BYTES = 500_000_000;

/** The text of a tool's report, unpacked if it is gzipped. */
export async function readReportText(file: string): Promise<string> {
  try {
    if ((await stat(file)).size > MAX_BYTES) throw new Error('it is over the limit of 500 MB');
    const saved = await readFile(file);
    const isGzip = saved[0] === 0x1f && saved[1] === 0x8b;
    const bytes = isGzip ? await promisify(gunzip)(saved, { maxOutputLength: MAX_BYTES }) : saved;
    return new TextDecoder().decode(bytes);
  } catch (error) {
    throw new InputError(`cannot be read (${messageOf(error)})`, { file });
  }
}
