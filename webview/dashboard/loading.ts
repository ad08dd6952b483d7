import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/errors';

/** The review shares the engine, so after each call the dashboard rests this many times as long as the call took. */
const REST_FACTOR = 10;
const LONGEST_REST_MS = 5000;

export interface Loaded<T> {
  value?: T;
  problem?: string;
}

/** The latest answer of a call that is made again whenever `changes` differs. The old answer stays meanwhile. */
export function useLoaded<T>(load: () => Promise<T>, changes: unknown): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const rested = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    rested.current = rested.current.then(async () => {
      if (!wanted) return;
      const start = performance.now();
      await load().then(
        (value) => setLoaded({ value }),
        (error) => setLoaded({ problem: messageOf(error) }),
      );
      const rest = Math.min(LONGEST_REST_MS, REST_FACTOR * (performance.now() - start));
      await new Promise((resolve) => setTimeout(resolve, rest));
    });
    return () => void (wanted = false);
  }, [changes]);
  return loaded;
}
