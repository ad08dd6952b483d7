import type * as z from 'zod';
import { MAX_NESTING, TOO_DEEP } from './limits';

const isDeeperThan = (levels: number, value: unknown): boolean =>
  value instanceof Object && (levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner)));

/** `JSON.parse` takes any depth, and whatever walks its result then overflows. Most texts have too few brackets. */
export const isJsonTooDeep = (text: string, parsed: unknown): boolean =>
  text.length > MAX_NESTING &&
  text.split(/[[{]/, MAX_NESTING + 1).length > MAX_NESTING &&
  isDeeperThan(MAX_NESTING, parsed);

export interface Place {
  file: string;
  line?: number;
}

export const describePlace = ({ file, line }: Place): string => (line === undefined ? file : `${file}:${line}`);

/** A fault that the user can mend: it is shown without a stack trace, and the command line exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(cause: string, place?: Place) {
    super(place ? `${describePlace(place)}: ${cause}` : cause);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Puts before a fault in one file the place in another that named the file. Any other error is returned as it is. */
export const namedAt = (place: Place | undefined, error: unknown): unknown =>
  error instanceof InputError ? new InputError(error.message, place) : error;

/** `fault` opens the message for a text that is no JSON. */
export function parseJson(text: string, place?: Place, fault = 'not valid JSON'): unknown {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${fault} (${messageOf(error)})`, place);
  }
  if (isJsonTooDeep(text, parsed)) throw new InputError(`the JSON is ${TOO_DEEP}`, place);
  return parsed;
}

export function validate<T>(schema: z.ZodType<T>, value: unknown, place?: Place): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  throw new InputError(path.length > 0 ? `"${path.join('.')}": ${message}` : message, place);
}

/** The entry that a user named in a table of implementations. */
export function lookUp<T>(table: Readonly<Record<string, T>>, name: string, what: string): T {
  if (Object.hasOwn(table, name)) return table[name];
  throw new InputError(`unknown ${what} "${name}". Choose one of: ${Object.keys(table).join(', ')}`);
}
