import type * as z from 'zod';
import { validate, type Place } from '../../core/errors';
import { readJsonLines, type LineShortcut } from './lines';

/** Data frames write null for a field that a row lacks. */
export function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Record<string, unknown>;
  for (const name in fields) if (fields[name] === null) delete fields[name];
  return fields;
}

/** The lines of a JSON Lines file, each checked against a schema. */
export async function* readRecords<T>(
  file: string,
  schema: z.ZodType<T>,
  shortcut?: LineShortcut,
): AsyncGenerator<[T, Place]> {
  for await (const [value, place] of readJsonLines(file, shortcut))
    yield [validate(schema, withoutNulls(value), place), place];
}
