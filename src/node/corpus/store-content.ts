import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Side } from '../../core/corpus/corpus';
import { languageOf } from '../../core/corpus/languages';
import type { ExecutionRecord } from '../../core/corpus/record';
import { writeWhole } from '../files';
import { hashOf, textOf } from './content';

const FILES_FOLDER = 'files';
const MAX_INLINE_BYTES = 256 * 1024;

/**
 * The fields of a record for one input or output. Short text goes inline. Anything else goes to a file named by its
 * hash, so that writing it can never change what another execution refers to.
 */
export async function storeContent(
  corpus: string,
  side: Side,
  bytes: Buffer,
  extension: string,
): Promise<Partial<ExecutionRecord>> {
  const text = textOf(bytes);
  const language = { [`${side}Language`]: text === undefined ? undefined : languageOf(extension, text) };
  if (text !== undefined && bytes.length <= MAX_INLINE_BYTES) return { [`${side}Text`]: text, ...language };
  const file = `${FILES_FOLDER}/${hashOf(bytes).slice(0, 32)}${extension && `.${extension}`}`;
  if (!existsSync(path.join(corpus, file))) await writeWhole(path.join(corpus, file), bytes);
  return { [side]: file, ...language };
}
