import { isRecord } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import type { Execution } from '../../core/corpus/corpus';
import type { ExecutionRecord } from '../../core/corpus/record';
import { crashCause } from '../../core/crashes/crashes';
import { SETTINGS_FILE } from '../../core/settings/fields';
import type { Settings } from '../../core/settings/settings';
import { blank, BLANK, blankCredentials, findCredentials, type Finding } from './scan';

/** A shorter password may well be an ordinary word. */
const SHORTEST_FOLLOWED = 10;

/** Blanks what a run said of itself. The record is the same object if nothing in it had to change. */
export function withMessagesBlanked<R extends ExecutionRecord>(record: R, blankIn = blankCredentials): R {
  const stderr = record.stderr && blankIn(record.stderr);
  const knownFailure = record.knownFailure && blankIn(record.knownFailure);
  return stderr === record.stderr && knownFailure === record.knownFailure
    ? record
    : { ...record, stderr, knownFailure };
}

/** Latin-1 takes any bytes, and without its zeros the ASCII in UTF-16 is plain too. */
const plainText = (bytes: Buffer): string => bytes.toString('latin1').replaceAll('\0', '');

/** Tells what must not be committed, going by one corpus's settings. */
export class Screen {
  /** The command's credentials, and any others that were named. A program may print one with nothing around it to know it by. */
  private readonly followed: Finding[] = [];
  private readonly allowed: Set<string>;

  constructor(
    private readonly notCredentials: readonly string[] = [],
    private readonly program: { command?: readonly string[]; normalExitCodes?: readonly number[] } = {},
  ) {
    this.allowed = new Set(notCredentials);
    this.follow(program.command?.join(' '));
  }

  /** From now on, this text's credentials are known wherever they stand. */
  follow(text = '', shortest = SHORTEST_FOLLOWED): void {
    for (const found of this.find(text)) if (found.text.length >= shortest) this.followed.push(found);
  }

  blankText(text: string): string {
    return this.blankFollowed(blank(text, this.find(text)));
  }

  /** A copy of plain data, with every string in it blanked. */
  blankAll<T>(value: T): T {
    if (typeof value === 'string') return this.blankText(value) as T;
    if (Array.isArray(value)) return value.map((item: unknown) => this.blankAll(item)) as T;
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.blankAll(item)])) as T;
  }

  /** The words are read together, since an option's name may be all that marks its value. */
  blankCommand(command: readonly string[]): string[] {
    const findings = this.find(command.join(' '));
    let next = 0;
    return command.map((word) => {
      const offset = next;
      next += word.length + 1;
      const spans = findings.map(({ start, end }) => ({
        start: Math.max(start - offset, 0),
        end: Math.min(end - offset, word.length),
      }));
      return blank(
        word,
        spans.filter(({ start, end }) => start < end),
      );
    });
  }

  /** The record as it is stored: with blanked messages, and with standard error only if it crashed. */
  clean<R extends ExecutionRecord>(record: R): R {
    const silent = record.stderr === undefined ? record : { ...record, stderr: undefined };
    return withMessagesBlanked(crashCause(silent, this.program.normalExitCodes) ? record : silent, (message) =>
      blankCredentials(this.blankFollowed(message)),
    );
  }

  /** Why a record is a crash, if it is, with no credential in the words. */
  causeOf(record: ExecutionRecord): string | undefined {
    return crashCause(this.clean(record), this.program.normalExitCodes);
  }

  /** The kind of the first credential in an execution or a training item, if it holds one. */
  kindIn(record: ExecutionRecord, readFile?: (file: string) => Buffer): string | undefined {
    const { id, inputText, outputText, prediction, input, output } = record;
    if (this.allowed.has(id)) return undefined;
    const kindInFile = (file?: string): string | undefined => file && readFile && this.kindInBytes(readFile(file));
    return (
      this.kindInText(inputText) ??
      this.kindInText(outputText) ??
      this.kindInText(id) ??
      this.kindInText(prediction?.label) ??
      kindInFile(input) ??
      kindInFile(output)
    );
  }

  /** Whether an execution of an open corpus, or a crash, holds a credential. */
  isPrivate({ id, input, output, prediction }: Pick<Execution, 'id' | 'input' | 'output' | 'prediction'>): boolean {
    const [inputText, outputText] = [input, output].map(
      (side) => side && (side.text() ?? plainText(Buffer.from(side.read()))),
    );
    return this.kindIn({ id, inputText, outputText, prediction }) !== undefined;
  }

  kindInBytes(bytes: Buffer): string | undefined {
    return this.kindInText(plainText(bytes));
  }

  kindInText(text?: string): string | undefined {
    return text ? (this.find(text)[0] ?? this.followed.find((known) => text.includes(known.text)))?.kind : undefined;
  }

  private blankFollowed(message: string): string {
    return this.followed.reduce((rest, { text }) => rest.replaceAll(text, BLANK), message);
  }

  private find(text: string): Finding[] {
    return findCredentials(text).filter(
      (found) => !this.allowed.has(found.kind) && !this.notCredentials.some((entry) => entry.includes(found.text)),
    );
  }
}

export const screenOf = ({ notCredentials, capture }: Settings): Screen => new Screen(notCredentials, capture);

/** An escaped sign, or else a class of characters. */
const REGEX_PART = /\\(\W)|\\\w|\[(?:\\.|[^\]\\])*\]/g;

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
