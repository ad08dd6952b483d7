import type { Findings } from '../../core/checks/result';
import type { Task } from '../../core/task';
import type { Cache } from '../cache';
import type { CheckedCorpus } from './commands';
import type { Runner } from './runner';

export interface CheckContext extends CheckedCorpus, Task {
  runner: Runner;
  /** Where violations keep their outputs. */
  evidence: Cache;
  seed: number;
  jobs?: number;
  /** Take the captured outputs for the program's, instead of running it. */
  captured?: boolean;
  /** The corpus whose sets a behaviour test names, where another corpus's model is tested on them. */
  setsOf?: string;
}

/** A kind of machine oracle. To add one, list its settings in `core/checks/settings.ts` and itself in `kinds/`. */
export interface CheckKind<Settings> {
  /** The check as a sentence. */
  describe(check: Settings): string;
  /** An `InputError` that it throws makes the check an error. */
  run(check: Settings, context: CheckContext): Promise<Findings>;
}
