import { executionRecordSchema } from '../../core/corpus/record';
import { InputError } from '../../core/errors';
import { isRecord } from '../../core/is-record';
import { EXECUTIONS_FILE, filesMatching } from '../corpus/layout';
import { readNotes } from '../corpus/part-notes';
import { readSettings, SETTINGS_FILE } from '../corpus/settings-file';
import { readWithheld } from '../corpus/withheld';
import { screenOf, type Screen } from './screen';

/** An escaped sign, or else a class of characters. */
const REGEX_PART = /\\(\W)|\\\w|\[(?:\\.|[^\]\\])*\]/g;

/** For what a user types. It knows the private executions' credentials, since one may be pasted with no name beside it. */
export async function screenForTyped(corpus: string): Promise<Screen> {
  const screen = screenOf(await readSettings(corpus));
  const note = readNotes(corpus, await filesMatching(corpus, EXECUTIONS_FILE));
  for await (const [{ id, inputText, outputText }] of readWithheld(corpus, note, executionRecordSchema))
    for (const text of [id, inputText, outputText]) screen.follow(text);
  return screen;
}

/** A pattern counts by what it spells out, and a command's words are read together. */
function textsIn(value: unknown, name?: string): string[] {
  if (typeof value === 'string')
    return [name === 'regex' ? value.replace(REGEX_PART, (_, sign?: string) => sign ?? ' <> ') : value];
  if (Array.isArray(value)) return [value.flatMap((item) => textsIn(item)).join(' ')];
  return isRecord(value) ? Object.entries(value).flatMap(([field, item]) => textsIn(item, field)) : [];
}

/** For a value that is about to be saved, and that would mean something else if it were blanked. */
export function refuseCredential(screen: Screen, value: unknown, what: string): void {
  for (const text of textsIn(value)) {
    const kind = screen.kindInText(text);
    if (kind === undefined) continue;
    throw new InputError(
      `${what} holds a credential (${kind}), and would be committed. Leave that out or, if it is a false alarm, add it ` +
        `to "notCredentials" in ${SETTINGS_FILE}`,
    );
  }
}
