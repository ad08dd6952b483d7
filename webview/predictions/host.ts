import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/errors';
import type { PredictionsHost, PredictionsView } from '../../src/core/views/predictions';
import { connect } from '../shared/host';

export const listener: { onChange?: () => void } = {};

export const host = connect<PredictionsHost, PredictionsView>({ changed: () => listener.onChange?.() });

/** The latest answer of a call that is made again when `inputs` differ. Scrolling never queues more than one call. */
export function useLatest<T>(load: () => Promise<T>, inputs: unknown[]): { value?: T; problem?: string } {
  const [latest, setLatest] = useState<{ value?: T; problem?: string }>({});
  const running = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    running.current = running.current.then(async () => {
      if (!wanted) return;
      await load().then(
        (value) => setLatest({ value }),
        (error) => setLatest({ problem: messageOf(error) }),
      );
    });
    return () => void (wanted = false);
  }, inputs);
  return latest;
}
