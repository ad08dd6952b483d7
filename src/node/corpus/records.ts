import * as z from 'zod';
import { memoize } from '../../core/collections';
import { parseJson, validate, type Place } from '../../core/errors';
import { decodeText } from '../read';
import { readLines } from './lines';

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
