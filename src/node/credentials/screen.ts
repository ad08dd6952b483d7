import { crashCause } from '../../core/corpus/crashes';
import type { ExecutionRecord } from '../../core/corpus/record';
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

/** Tells what must not be committed, going by one corpus's settings. */
export class Screen {
  /** The command's credentials. A program may print one with nothing around it to know it by. */
  private readonly followed: Finding[];
  private readonly allowed: Set<string>;

  constructor(
    private readonly notCredentials: readonly string[] = [],
    private readonly program: { command?: readonly string[]; normalExitCodes?: readonly number[] } = {},
  ) {
    this.allowed = new Set(notCredentials);
    this.followed = this.find(program.command?.join(' ') ?? '').filter(({ text }) => text.length >= SHORTEST_FOLLOWED);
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
      blankCredentials(this.followed.reduce((rest, { text }) => rest.replaceAll(text, BLANK), message)),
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
    // Latin-1 takes any bytes, and without its zeros the ASCII in UTF-16 is plain too.
    const kindInFile = (file?: string): string | undefined =>
      file && this.kindInText(readFile?.(file).toString('latin1').replaceAll('\0', ''));
    return (
      this.kindInText(inputText) ??
      this.kindInText(outputText) ??
      this.kindInText(id) ??
      this.kindInText(prediction?.label) ??
      kindInFile(input) ??
      kindInFile(output)
    );
  }

  private kindInText(text?: string): string | undefined {
    return text ? (this.find(text)[0] ?? this.followed.find((known) => text.includes(known.text)))?.kind : undefined;
  }

  private find(text: string): Finding[] {
    return findCredentials(text).filter(
      (found) => !this.allowed.has(found.kind) && !this.notCredentials.some((entry) => entry.includes(found.text)),
    );
  }
}
