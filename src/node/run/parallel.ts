import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import { formatCount, formatDuration } from '../../core/base/format';
import type { Task } from '../../core/base/task';

const REPORT_EVERY_MS = 200;

interface ParallelOptions extends Task {
  /** Starts each progress message, as in "Capturing: 12 of 300, about 9 s left". */
  title: string;
  /** By default, one for each core. */
  jobs?: number;
  /** Items finished by an earlier run. They count as progress, and say nothing of the time left. */
  alreadyDone?: number;
}

/**
 * Gives the results in the items' order. The first error aborts the signal that `work` was handed, and is thrown
 * once all work has stopped, so that no process outlives the call.
 */
export async function inParallel<T, R>(
  items: readonly T[],
  work: (item: T, signal: AbortSignal) => Promise<R>,
  { title, jobs = availableParallelism(), alreadyDone = 0, signal: outer, progress }: ParallelOptions,
): Promise<R[]> {
  const failure = new AbortController();
  const signal = AbortSignal.any(outer ? [outer, failure.signal] : [failure.signal]);
  setMaxListeners(0, signal);
  const results = new Array<R>(items.length);
  const startedAt = performance.now();
  let reportedAt = -Infinity;
  let done = 0;

  function report(): void {
    const now = performance.now();
    if (done < items.length && now - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = now;
    const [count, total] = [alreadyDone + done, alreadyDone + items.length];
    const msLeft = ((now - startedAt) / done) * (items.length - done);
    const left = done > 0 && count < total ? `, about ${formatDuration(Math.max(msLeft, 1000))} left` : '';
    progress?.({ message: `${title}: ${formatCount(count)} of ${formatCount(total)}${left}`, fraction: count / total });
  }

  async function attempt(item: T, index: number): Promise<void> {
    try {
      signal.throwIfAborted();
      results[index] = await work(item, signal);
      done++;
      report();
    } catch (error) {
      failure.abort(error);
    }
  }

  if (items.length > 0) report();
  await pMap(items, attempt, { concurrency: jobs });
  signal.throwIfAborted();
  return results;
}
