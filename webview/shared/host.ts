import { createBirpc, type BirpcReturn } from 'birpc';
import { useLayoutEffect, useReducer } from 'preact/hooks';
import { PAGE_CHANNEL, type Housekeeping, type PageMemento } from '../../src/protocol/channel';

interface Kept {
  memento?: PageMemento;
  draft?: unknown;
}

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): Kept | undefined;
  setState(state: Kept): void;
};

const editor = acquireVsCodeApi();

const keep = (part: Kept): void => editor.setState({ ...editor.getState(), ...part });

/** A hidden page is thrown away. What it keeps here, such as a half-written note, is there when it loads again. */
export const saveDraft = (draft: unknown): void => keep({ draft });

export const savedDraft = <Draft>(): Draft | undefined => editor.getState()?.draft as Draft | undefined;

/** Whether a call to the host ended because the user dismissed a question or cancelled the work. */
export const isCancellation = (error: unknown): boolean => ['Canceled', 'AbortError'].includes((error as Error).name);

/** Has the page ask again for what it shows. The host does so whenever the corpus changes. */
export const changed = (): void => void window.dispatchEvent(new Event('changed'));

/** Rises with each change. */
export function useChanges(): number {
  const [count, rise] = useReducer<number, unknown>((before) => before + 1, 0);
  useLayoutEffect(() => {
    window.addEventListener('changed', rise);
    return () => window.removeEventListener('changed', rise);
  }, []);
  return count;
}

/** Joins the page to the extension, once. `view` is what the host may call; a host's error rejects the page's call. */
export function connect<Host extends object, View extends object = object>(view = {} as View): BirpcReturn<Host, View> {
  const host = createBirpc<Host, View>(view, {
    ...PAGE_CHANNEL,
    post: (message) => editor.postMessage(message),
    on: (listener) =>
      window.addEventListener('message', ({ data, origin }) => {
        // A sandboxed frame has an origin of its own, so captured content cannot speak for the host.
        if (origin !== window.origin) return;
        if ('memento' in data) keep(data as Kept);
        else if ('changed' in data) changed();
        else listener(data);
      }),
  });
  editor.postMessage({ loaded: true } satisfies Housekeeping);
  return host;
}
