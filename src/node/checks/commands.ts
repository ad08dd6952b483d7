import { joinCommand } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import { shorten } from '../../core/base/text';
import type { Data } from '../../core/checks/documents';
import type { Corpus } from '../../core/corpus/corpus';
import { crashCause } from '../../core/crashes/crashes';
import type { Settings } from '../../core/settings/settings';
import { blankCredentials } from '../credentials/scan';
import type { CommandOptions } from '../run/command';
import type { Outcome } from '../run/process';
import { programFolder, programOf } from '../run/program';
import { textOf } from '../store/content';

/** A corpus's folder and settings. An `Engine` is one. */
export interface CorpusPlace {
  folder: string;
  settings: Settings;
}

export interface CheckedCorpus extends CorpusPlace {
  corpus: Corpus;
}

/** A command that ran and gave no answer for one execution. */
export class CommandFailed extends InputError {
  /** The same for failures of one kind. */
  readonly kind: string;

  constructor(command: readonly string[], outcome: Outcome) {
    // Before any line is cut short, which would leave part of a credential that no rule knows.
    const blanked = { ...outcome, stderr: blankCredentials(outcome.stderr) };
    super(`${blankCredentials(joinCommand(command))} failed: ${describeEnding(blanked)}`);
    this.kind = crashCause(blanked, [])!;
  }
}

/**
 * Where an exit code such as 1 is normal, a missing script ends normally too, and two empty outputs would agree. So a
 * command is taken to be broken if all that it ever did was to end in that way, with nothing but a complaint.
 */
export class SignsOfLife {
  /** Undefined for a command that has worked. */
  private readonly complaints = new Map<string, InputError | undefined>();

  ended(command: readonly string[], id: string, outcome: Outcome): void {
    const key = JSON.stringify(command);
    const hasWorked = outcome.exitCode === 0 || outcome.output.length > 0 || !outcome.stderr.trim();
    if (hasWorked) return void this.complaints.set(key, undefined);
    if (this.complaints.has(key)) return;
    this.complaints.set(key, new InputError(`For ${id}, ${new CommandFailed(command, outcome).message}`));
  }

  requireAll(): void {
    for (const complaint of this.complaints.values()) if (complaint) throw complaint;
  }
}

export const hasProgram = ({ capture }: Settings): boolean => Boolean(capture?.command ?? capture?.function);

/** Every command of a corpus runs in the program's folder, within the program's limits. */
export const commandOptions = ({ folder, settings }: CorpusPlace): CommandOptions =>
  hasProgram(settings) ? programOf(folder, settings.capture).options : { cwd: programFolder(folder, settings.capture) };

export const bytesData = (bytes: Buffer, language?: string): Data => ({
  language,
  text: () => textOf(bytes),
  read: () => bytes,
});

/** Unlike a crash group's cause, it keeps the names of files, which the user needs in order to mend a command. */
function describeEnding({ stderr, ...ending }: Outcome): string {
  const lines = stderr.trim().split('\n');
  const line = lines.findLast((text) => /^\S*(Error|Exception)\b/.test(text)) ?? lines.at(-1)!;
  return [crashCause(ending, []), shorten(line.trim(), 300)].filter(Boolean).join(', ');
}

/**
 * The answer of a command that says yes with 0 and no with 1. Interpreters also exit with 1 when a script is missing
 * or broken, so 1 means no only with nothing on standard error.
 */
export function saysYes(command: readonly string[], outcome: Outcome): boolean {
  if (outcome.exitCode === 0) return true;
  if (outcome.exitCode === 1 && !outcome.stderr.trim()) return false;
  throw new CommandFailed(command, outcome);
}
