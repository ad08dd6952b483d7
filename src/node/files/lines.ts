import * as z from 'zod';
import { memoize } from '../../core/base/collections';
import { InputError, parseJson, validate, type Place } from '../../core/base/errors';
import { describeLimit, LIMITS } from '../../core/base/limits';
import { fileError } from './files';
import { decodeText, readChunks } from './read';

const NEWLINE = 10;

const isBlank = (byte: number): boolean => byte === NEWLINE || byte === 32 || byte === 13 || byte === 9;

/** For each chunk, the lines with something in them that it completes. `readline` would also split at a lone CR, and has no limit on length. */
async function* rawLines(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<[Buffer, Place][]> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let line = 1;
  const take = (): [Buffer, Place] => {
    const bytes = held.length === 1 ? held[0] : Buffer.concat(held);
    [held, heldBytes] = [[], 0];
    return [bytes, { file, line: line++ }];
  };
  for await (const chunk of chunks) {
    const lines: [Buffer, Place][] = [];
    for (let start = 0; start < chunk.length;) {
      if (heldBytes === 0 && isBlank(chunk[start])) {
        if (chunk[start++] === NEWLINE) line++;
        continue;
      }
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      held.push(chunk.subarray(start, end));
      if ((heldBytes += end - start) > LIMITS.line.bytes) {
        throw new InputError(`the line is longer than ${describeLimit(LIMITS.line)}`, { file, line });
      }
      start = end + 1;
      if (newline >= 0) lines.push(take());
    }
    yield lines;
  }
  yield [take()];
}

/** The lines of a stream that are not blank. */
export async function* splitLines(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<[string, Place]> {
  for await (const lines of rawLines(chunks, file)) {
    for (const [bytes, place] of lines) {
      const text = decodeText(bytes, place).trim();
      if (text) yield [text, place];
    }
  }
}

/** What `parse` makes of each line of a file, which may be gzipped. Where that is undefined, the line is passed over. */
export async function* readLines<T>(
  file: string,
  parse: (line: Buffer, place: Place) => T | undefined,
): AsyncGenerator<[T, Place]> {
  let line: number | undefined;
  try {
    for await (const lines of rawLines(readChunks(file, LIMITS.records), file)) {
      for (const [bytes, place] of lines) {
        line = place.line! + 1;
        const value = parse(bytes, place);
        if (value !== undefined) yield [value, place];
      }
    }
  } catch (error) {
    throw fileError(error, 'read', { file, line });
  }
}

/** Data frames write null for a field that a row lacks. */
export function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Record<string, unknown>;
  for (const name in fields) if (fields[name] === null) delete fields[name];
  return fields;
}

/** A quicker way to a line's value. Where it gives undefined, the line is parsed as usual. */
export type LineShortcut = (line: Buffer) => unknown;

function valueOf(line: Buffer, place: Place): unknown {
  const text = decodeText(line, place).trim();
  return text ? parseJson(text, place) : undefined;
}

const compiled = memoize((schema: z.ZodType) => z.compile(schema));

/** The lines of a JSON Lines file, each checked against a schema. Those that are not wanted are not parsed. */
export const readRecords = <T>(
  file: string,
  schema: z.ZodType<T>,
  shortcut?: LineShortcut,
  isWanted?: (line: Buffer) => boolean,
): AsyncGenerator<[T, Place]> =>
  readLines(file, (line, place) => {
    if (isWanted && !isWanted(line)) return undefined;
    const value = shortcut?.(line) ?? valueOf(line, place);
    return value === undefined ? undefined : validate(compiled(schema) as z.ZodType<T>, withoutNulls(value), place);
  });
