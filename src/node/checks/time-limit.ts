import { setImmediate } from 'node:timers/promises';
import vm from 'node:vm';
import { InputError } from '../../core/errors';
import { formatCount } from '../../core/format';
import type { Task } from '../../core/task';
import { errorCode } from '../files';

const LIMIT_MS = 3000;
const SLICE_MS = 100;
/** A pattern can be hopeless without passing the limit on any one text. */
const MEAN_LIMIT_MS = 100;

const call = new vm.Script('work()');
let context: vm.Context | undefined;

const cutOff = (what: string, why: string): InputError =>
  new InputError(`${what} was cut off: ${why}. Nested repeats, such as (a+)+, are the usual cause`);

/** Runs a user's pattern. Only `vm`'s time-out can stop a regular expression in the middle of a match. */
export function withTimeLimit<T>(what: string, id: () => string, work: () => T): T {
  (context ??= vm.createContext()).work = work;
  try {
    return call.runInContext(context, { timeout: LIMIT_MS + SLICE_MS }) as T;
  } catch (error) {
    // A repeated group takes room for each repeat, which a long text can exhaust.
    if (error instanceof RangeError) throw cutOff(what, `it ran out of room on "${id()}"`);
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw cutOff(what, `it ran for over ${LIMIT_MS / 1000} s on "${id()}"`);
  } finally {
    context.work = undefined;
  }
}

/** Maps items within the limit, in slices between which it can be cancelled. */
export async function mapWithTimeLimit<T extends { id: string }, R>(
  what: string,
  items: readonly T[],
  work: (item: T) => R,
  { signal, progress }: Task = {},
): Promise<R[]> {
  const results: R[] = [];
  const startedAt = performance.now();
  function slice(): void {
    const until = performance.now() + SLICE_MS;
    do results.push(work(items[results.length]));
    while (results.length < items.length && performance.now() < until);
  }
  while (results.length < items.length) {
    if (performance.now() - startedAt > 4 * LIMIT_MS + MEAN_LIMIT_MS * results.length) {
      throw cutOff(what, `it takes over ${MEAN_LIMIT_MS} ms for each execution`);
    }
    withTimeLimit(what, () => items[results.length]?.id, slice);
    const message = `Matching: ${formatCount(results.length)} of ${formatCount(items.length)}`;
    progress?.({ message, fraction: results.length / items.length });
    await setImmediate();
    signal?.throwIfAborted();
  }
  return results;
}
