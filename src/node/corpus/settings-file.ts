import {
  applyEdits,
  findNodeAtLocation,
  modify,
  parse,
  parseTree,
  printParseErrorCode,
  type ParseError,
} from 'jsonc-parser';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError, validate } from '../../core/errors';
import { settingsSchema, type Settings } from '../../core/settings/settings';
import { errorCode, fileError, writeWhole } from '../files';
import { decodeText } from './lines';

export const SETTINGS_FILE = 'carial.json';

async function readText(file: string): Promise<string> {
  try {
    const text = decodeText(await readFile(file), { file });
    return text.trim() ? text : '{}\n';
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return '{}\n';
    throw fileError(error, 'read', { file });
  }
}

/** Comments and trailing commas are allowed, as in the editor's own settings. */
function parseSettings(text: string, file: string): { raw: Record<string, unknown>; settings: Settings } {
  const placeAt = (offset: number): { file: string; line: number } => ({
    file,
    line: text.slice(0, offset).split('\n').length,
  });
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
  return parseSettings(await readText(file), file).settings;
}

/** Replaces one setting, given its value as written, and leaves the rest of the file as the user wrote it. */
export async function updateSetting(
  folder: string,
  name: keyof Settings,
  update: (written: unknown) => unknown,
): Promise<void> {
  const file = path.join(folder, SETTINGS_FILE);
  const text = await readText(file);
  const value = update(parseSettings(text, file).raw[name]);
  const updated = applyEdits(
    text,
    modify(text, [name], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
  );
  parseSettings(updated, file);
  await writeWhole(file, updated);
}
