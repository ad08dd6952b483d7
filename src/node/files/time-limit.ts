import { readdir, stat } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import vm from 'node:vm';
import { InputError } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import { errorCode } from './files';

const LIMIT_MS = 3000;
const SLICE_MS = 100;
/** A pattern can be hopeless without passing the limit on any one text. */
const MEAN_LIMIT_MS = 100;

const call = new vm.Script('work()');
let context: vm.Context | undefined;

interface Named {
  id?: string;
}

/**
 * The one limit on a user's pattern. Only `vm`'s time-out can stop a regular expression in the middle of a match. It
 * starts a thread, which costs more than most matches, so items are worked in slices that share one.
 */
export class TimeLimit {
  private spentMs = 0;
  private done = 0;

  /** `what` names the pattern, as in "the pattern /a+/". */
  constructor(private readonly what: string | (() => string)) {}

  run<R>(id: string, work: () => R): R {
    return this.map([{ id }], work)[0];
  }

  map<T extends Named, R>(items: readonly T[], work: (item: T) => R): R[] {
    const results: R[] = [];
    while (results.length < items.length) this.slice(items, work, results);
    return results;
  }

  /** As `map`, but it tells its progress, and can be cancelled between slices. */
  async mapInTurns<T extends Named, R>(items: readonly T[], work: (item: T) => R, task: Task = {}): Promise<R[]> {
    const results: R[] = [];
    while (results.length < items.length) {
      this.slice(items, work, results);
      const message = `Matching: ${formatCount(results.length)} of ${formatCount(items.length)}`;
      task.progress?.({ message, fraction: results.length / items.length });
      await setImmediate();
      task.signal?.throwIfAborted();
    }
    return results;
  }

  private slice<T extends Named, R>(items: readonly T[], work: (item: T) => R, results: R[]): void {
    const [first, startedAt] = [results.length, performance.now()];
    const cutOff = (why: string): InputError => {
      const what = typeof this.what === 'string' ? this.what : this.what();
      const { id } = items[Math.min(results.length, items.length - 1)];
      const where = id === undefined ? 'one text' : `"${id}"`;
      return new InputError(`${what} was cut off: ${why} ${where}. Nested repeats, such as (a+)+, are the usual cause`);
    };
    if (this.spentMs > 4 * LIMIT_MS + MEAN_LIMIT_MS * this.done) {
      throw cutOff(`it takes over ${MEAN_LIMIT_MS} ms for each text, and had reached`);
    }
    (context ??= vm.createContext()).work = (): void => {
      do results.push(work(items[results.length]));
      while (results.length < items.length && performance.now() < startedAt + SLICE_MS);
    };
    try {
      call.runInContext(context, { timeout: LIMIT_MS + SLICE_MS });
    } catch (error) {
      // A repeated group takes room for each repeat, which a long text can exhaust.
      if (error instanceof RangeError) throw cutOff('it ran out of room on');
      if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      throw cutOff(`it ran for over ${LIMIT_MS / 1000} s on`);
    } finally {
      context.work = undefined;
      this.spentMs += performance.now() - startedAt;
      this.done += Math.max(1, results.length - first);
    }
  }
}

type Call = (file: string, ...rest: unknown[]) => void;

/**
 * The files that a user's glob matches, from `cwd`. A glob becomes a regular expression, which can run away like any
 * other. The library matches names as the file system hands them over, so the limit is put round each such step, and
 * the time that a large or slow disk takes does not count.
 */
export async function globFiles(pattern: string, cwd: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const limit = new TimeLimit(`the glob ${pattern}`);
  return new Promise((resolve, reject) => {
    let isCutOff = false;
    const limited =
      (call: Call): Call =>
      (file, ...rest) => {
        const match = rest.pop() as (...answer: unknown[]) => void;
        call(file, ...rest, (...answer: unknown[]) => {
          try {
            if (!isCutOff) limit.run(path.resolve(file), () => match(...answer));
          } catch (error) {
            isCutOff = true;
            reject(error as Error);
          }
        });
      };
    // A link is matched once `stat` has told what it leads to.
    const fs = { readdir: limited(readdir as Call) as typeof readdir, stat: limited(stat as Call) as typeof stat };
    glob(pattern, { cwd, expandDirectories: false, fs }).then(resolve, reject);
  });
}
