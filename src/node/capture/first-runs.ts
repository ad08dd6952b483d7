import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { ExecutionRecord } from '../../core/corpus/record';
import { crashCause } from '../../core/crashes/crashes';
import type { CaptureSettings } from '../../core/settings/capture';
import type { JournalEntry } from './journal';
import { NO_COVERAGE } from './presets';
import { NAME_THE_PACKAGE } from './presets/python';

export const FIRST_RUNS = 5;
const STDERR_LINES_SHOWN = 12;

export interface Result extends JournalEntry {
  /** Set if coverage was asked for, and there is none. */
  whyNoCoverage?: string;
}

/** Puts first a few items from all over the list, since neighbouring inputs tend to be bad together. */
export function spreadFirst<T>(items: readonly T[]): T[] {
  const first = new Set(
    Array.from({ length: FIRST_RUNS }, (_, i) => Math.floor(((i + 0.5) * items.length) / FIRST_RUNS)),
  );
  return [...items.filter((_, i) => first.has(i)), ...items.filter((_, i) => !first.has(i))];
}

/**
 * Holds results back until one run is sound, and stops the capture if none of the first runs is. What it held is then
 * dropped, so that a capture with a mended set-up does not resume from it.
 */
export class FirstRuns {
  private held?: Result[];

  constructor(
    /** The ids of the first runs. With none, nothing is held back. */
    private readonly awaited: Set<string>,
    private readonly normalExitCodes: readonly number[],
    private readonly keep: (result: Result) => void,
  ) {
    if (awaited.size > 0) this.held = [];
  }

  add(result: Result): void {
    if (!this.held) return this.keep(result);
    this.held.push(result);
    this.awaited.delete(result.record.id);
    if (!this.causeOf(result) && !result.whyNoCoverage) {
      this.held.forEach(this.keep);
      this.held = undefined;
    } else if (this.awaited.size === 0) {
      throw new InputError(this.explain(this.held));
    }
  }

  private causeOf({ record }: Result): string | undefined {
    return crashCause(record, this.normalExitCodes);
  }

  private explain(results: Result[]): string {
    const first = `the first ${results.length === 1 ? 'run' : plural(results.length, 'run')}`;
    const uncovered = results.find((result) => !this.causeOf(result));
    if (uncovered) {
      const problem = `stopped: ${first} yielded no coverage: ${uncovered.whyNoCoverage}`;
      if (problem.includes(NAME_THE_PACKAGE)) return problem;
      return `${problem}\nTo capture without coverage, choose the preset "none" (--preset none).`;
    }
    const { id, stderr = '', exitCode, timedOut } = results[0].record;
    // Stack frames would crowd out the message.
    const shown = stderr
      .split(/\r?\n/)
      .filter((line) => !/^\s*$|^\s+at /.test(line))
      .slice(-STDERR_LINES_SHOWN);
    const remedy = timedOut
      ? 'If the program needs longer, raise the time-out (--timeout). '
      : exitCode && `If ${exitCode} is a normal exit code for this program, name it as one (--normal-exit-codes). `;
    return [
      `stopped: ${first} failed. ${id}: ${this.causeOf(results[0])}`,
      ...shown.map((line) => `  | ${line.slice(0, 300)}`),
      `${remedy || ''}To capture regardless, choose to keep going (--keep-going).`,
    ].join('\n');
  }
}

/** Watches a capture's runs for signs of a wrong set-up. */
export class RunNotes {
  private readonly problems = { count: 0, example: '' };
  private profiles = 0;
  private firstKeys?: Set<string>;
  private profilesDiffer = false;

  constructor(
    private readonly settings: CaptureSettings,
    private hasOutput: boolean,
  ) {}

  add(record: ExecutionRecord, outputBytes: number, coverageProblem?: string): void {
    this.hasOutput ||= outputBytes > 0;
    if (this.settings.preset === NO_COVERAGE || crashCause(record, this.settings.normalExitCodes)) return;
    if (coverageProblem && this.problems.count++ === 0) this.problems.example = `${record.id}: ${coverageProblem}`;
    if (!record.profile || this.profilesDiffer) return;
    const keys = Object.keys(record.profile);
    const first = (this.firstKeys ??= new Set(keys));
    this.profilesDiffer = keys.length !== first.size || keys.some((key) => !first.has(key));
    this.profiles++;
  }

  list(): string[] {
    const { count, example } = this.problems;
    const notes = [];
    if (!this.hasOutput)
      notes.push('Every output is empty. The program must write to {output}, or else to standard output.');
    if (count > 0)
      notes.push(`Coverage is missing or incomplete for ${plural(count, 'execution')}, such as ${example}`);
    if (this.profiles >= FIRST_RUNS && !this.profilesDiffer) {
      const remedy = this.settings.preset === 'python' ? ` ${NAME_THE_PACKAGE} source=PACKAGE (--preset-option).` : '';
      notes.push(`Every run covered the same code, so coverage may have missed the program.${remedy}`);
    }
    return notes;
  }
}
