import { findNodeAtLocation, parse, parseTree, printParseErrorCode, visit, type ParseError } from 'jsonc-parser';
import type * as z from 'zod';
import { InputError, validate, type Place } from '../../core/base/errors';
import { MAX_NESTING, TOO_DEEP } from '../../core/base/limits';
import { lineAt } from '../../core/base/text';

/** Refuses what a parser would choke on or pass over: deep nesting, and a key whose second value hides its first. */
function checkStructure(text: string, placeAt: (offset: number) => Place): void {
  const keys: Set<string>[] = [];
  function enter(offset: number): void {
    if (keys.push(new Set()) > MAX_NESTING) throw new InputError(`the JSON is ${TOO_DEEP}`, placeAt(offset));
  }
  const leave = (): void => void keys.pop();
  visit(text, {
    ...{ onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave },
    onObjectProperty(key, offset) {
      if (keys.at(-1)!.has(key)) throw new InputError(`"${key}" is given twice. Keep one`, placeAt(offset));
      keys.at(-1)!.add(key);
    },
  });
}

/**
 * Reads a JSON file that people edit, so each fault names its line. Comments and trailing commas are allowed, as in the
 * editor's own settings. `raw` is the value without the schema's defaults.
 */
export function parseJsonFile<T>(text: string, file: string, schema: z.ZodType<T>): { raw: unknown; value: T } {
  const placeAt = (offset: number): Place => ({ file, line: lineAt(text, offset) });
  const conflict = text.search(/^<{7}/m);
  if (conflict >= 0) throw new InputError('a merge conflict is not resolved', placeAt(conflict));
  checkStructure(text, placeAt);
  const errors: ParseError[] = [];
  const raw: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new InputError(`not valid JSON (${cause})`, placeAt(errors[0].offset));
  }
  const { data, error } = schema.safeParse(raw);
  if (!error) return { raw, value: data };
  const [issue] = error.issues;
  const location = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  const tree = parseTree(text)!;
  const nodes = location.map((_, depth) => findNodeAtLocation(tree, location.slice(0, depth + 1) as string[]));
  return { raw, value: validate(schema, raw, placeAt(nodes.findLast(Boolean)?.offset ?? 0)) };
}
