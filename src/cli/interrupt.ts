import { constants } from 'node:os';
import { say } from './output';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Commands run in process groups of their own, which Ctrl+C does not reach. They are ended before we exit. */
export async function interruptible<T>(
  work: (signal: AbortSignal) => Promise<T>,
  message = 'Interrupted.',
): Promise<T> {
  const stop = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, () => stop.abort(name));
  try {
    return await work(stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    say(message);
    process.exit(128 + constants.signals[stop.signal.reason as (typeof STOP_SIGNALS)[number]]);
  }
}
