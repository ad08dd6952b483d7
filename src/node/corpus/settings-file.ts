import {
  applyEdits,
  findNodeAtLocation,
  modify,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
  type ParseError,
} from 'jsonc-parser';
import path from 'node:path';
import { lineAt } from '../../core/coverage/lines';
import { InputError, validate } from '../../core/errors';
import { LIMITS, MAX_NESTING, TOO_DEEP } from '../../core/limits';
import { settingsSchema, type Settings } from '../../core/settings/settings';
import { writeWhole } from '../files';
import { readTextIfAny } from '../read';

export const SETTINGS_FILE = 'carial.json';

function readText(file: string): string {
  const text = readTextIfAny(file, LIMITS.settings);
  return text?.trim() ? text : '{}\n';
}

/** Comments and trailing commas are allowed, as in the editor's own settings. */
function parseSettings(text: string, file: string): { raw: Record<string, unknown>; settings: Settings } {
  const placeAt = (offset: number): { file: string; line: number } => ({
    file,
    line: lineAt(text, offset),
  });
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_NESTING) throw new InputError(`the JSON is ${TOO_DEEP}`, placeAt(offset));
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  const errors: ParseError[] = [];
  const raw = parse(text, errors, { allowTrailingComma: true }) as Record<string, unknown>;
  if (errors.length > 0)
    throw new InputError(`not valid JSON (${printParseErrorCode(errors[0].error)})`, placeAt(errors[0].offset));
  const issue = settingsSchema.safeParse(raw).error?.issues[0];
  const location = issue ? [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])] : [];
  const nodes = location.map((_, depth) =>
    findNodeAtLocation(parseTree(text)!, location.slice(0, depth + 1) as string[]),
  );
  return { raw, settings: validate(settingsSchema, raw, placeAt(nodes.findLast(Boolean)?.offset ?? 0)) };
}

/** A corpus's settings, or the defaults if it has none. */
export async function readSettings(folder: string): Promise<Settings> {
  const file = path.join(folder, SETTINGS_FILE);
  return parseSettings(readText(file), file).settings;
}

/** Replaces one setting, given its value as written, and leaves the rest of the file as the user wrote it. */
export async function updateSetting(
  folder: string,
  name: keyof Settings,
  update: (written: unknown) => unknown,
): Promise<void> {
  const file = path.join(folder, SETTINGS_FILE);
  const text = readText(file);
  const value = update(parseSettings(text, file).raw[name]);
  const updated = applyEdits(
    text,
    modify(text, [name], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
  );
  parseSettings(updated, file);
  await writeWhole(file, updated);
}
