import type { Place } from '../../../core/base/errors';
import { plural } from '../../../core/base/format';
import type { ExecutionRecord, TrainingItem } from '../../../core/corpus/record';
import type { Columns } from './columns';
import { quoteSome } from './table';

/** An execution whose `input` and `output` are still paths outside the corpus, and whose coverage is not yet read. */
export interface DraftExecution {
  record: ExecutionRecord;
  coverageFiles?: readonly string[];
  /** The row that it came from. */
  place?: Place;
}

/** What one kind of source makes of the user's files, before anything is written. */
export interface Draft {
  executions: Iterable<DraftExecution>;
  training?: TrainingItem[];
  columns?: Columns;
}

/** What the user should know about an import: what was left out, and what was assumed. */
export class Notes {
  readonly all = new Set<string>();

  add(note: string): void {
    this.all.add(note);
  }

  /** Says nothing if there are no names. */
  list(what: string, noun: string, names: readonly string[]): void {
    if (names.length > 0) this.add(`${what} (${plural(names.length, noun)}): ${quoteSome(names, 5)}`);
  }
}
