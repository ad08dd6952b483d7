import type { Place } from '../../../core/base/errors';
import { plural, quoteSome } from '../../../core/base/format';
import type { ExecutionRecord, TrainingItem } from '../../../core/corpus/record';
import type { Columns } from '../../../protocol/import';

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

interface PathField {
  /** The field of the request. */
  key: string;
  label: string;
  kind: 'file' | 'folder';
}

/** One source of executions, with all that the shells need to ask for it. */
export interface SourceKind<Source = never> {
  label: string;
  detail: string;
  /** The path that names the source. With `many`, the request holds a list of them. */
  main: PathField & { many?: boolean };
  /** The paths that may be given besides. */
  others: PathField[];
  /** Whether its files are text in an encoding that can be named. */
  isEncoded?: boolean;
  read(source: Source & { out: string }, notes: Notes): Promise<Draft>;
}
