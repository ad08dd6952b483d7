import type { Findings } from '../../core/checks/result';
import type { Corpus } from '../../core/corpus/corpus';
import type { Task } from '../../core/task';
import type { Cache } from '../cache';
import type { CorpusPlace } from './commands';
import type { Runner } from './runner';

export interface CheckContext extends CorpusPlace, Task {
  corpus: Corpus;
  runner: Runner;
  /** Where violations keep their outputs. */
  evidence: Cache;
  seed: number;
  jobs?: number;
  /** Take the captured outputs for the program's, without asking whether it has changed. */
  captured?: boolean;
}

/** A kind of machine oracle. To add one, list its settings in `core/checks/settings.ts` and itself in `kinds/`. */
export interface CheckKind<Settings> {
  /** The check as a sentence. */
  describe(check: Settings): string;
  /** An `InputError` that it throws makes the check an error. */
  run(check: Settings, context: CheckContext): Promise<Findings>;
}
