import type * as z from 'zod';
import { MAX_NESTING, TOO_DEEP } from './limits';

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\[]{}'].map((character) =>
  character.charCodeAt(0),
);

/** Most texts have too few brackets to be too deep, and searching for them is far quicker than a walk. */
function hasManyBrackets(text: string): boolean {
  let count = 0;
  for (const bracket of '[{') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) {
      if (++count > MAX_NESTING) return true;
    }
  }
  return false;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** `JSON.parse` takes any depth, in many times the text's memory, and whatever walks its result then overflows. */
export function isJsonTooDeep(text: string): boolean {
  if (text.length <= MAX_NESTING || !hasManyBrackets(text)) return false;
  for (let at = 0, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if ((code === OPEN_ARRAY || code === OPEN_OBJECT) && ++depth > MAX_NESTING) return true;
  }
  return false;
}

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

export function parseJson(text: string, place?: Place): unknown {
  if (isJsonTooDeep(text)) throw new InputError(`the JSON is ${TOO_DEEP}`, place);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON (${messageOf(error)})`, place);
  }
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
