import type { CaptureSettings } from '../../core/capture/settings';
import { crashCause } from '../../core/corpus/crashes';
import type { ExecutionRecord } from '../../core/corpus/record';
import { plural } from '../../core/format';
import { FIRST_RUNS } from './first-runs';
import { NO_COVERAGE } from './presets';
import { NAME_THE_PACKAGE } from './presets/python';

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
