import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/base/errors';

const REST_FACTOR = 10;
const LONGEST_REST_MS = 5000;

interface Loaded<T> {
  value?: T;
  problem?: string;
}

/**
 * The latest answer of a call that is made again, one at a time, whenever `inputs` differ. The old answer stays
 * meanwhile. With `rests`, each call is followed by a pause ten times as long, which leaves the engine to the review.
 */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[], { rests = false } = {}): Loaded<T> {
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
      if (!rests) return;
      const rest = Math.min(LONGEST_REST_MS, REST_FACTOR * (performance.now() - start));
      await new Promise((resolve) => setTimeout(resolve, rest));
    });
    return () => void (wanted = false);
  }, inputs);
  return loaded;
}

/** Stands in for what has not come, or could not. */
export const Pending = ({ loaded, doing }: { loaded: Loaded<unknown>; doing: string }): VNode =>
  loaded.problem ? (
    <p class="alert" role="alert">
      {loaded.problem}
    </p>
  ) : (
    <p class="muted">{doing}…</p>
  );
