import { createContext } from 'preact';
import { unpack } from '../../src/protocol/channel';
import type { ReviewPageHost, ReviewPageView, ReviewScreen } from '../../src/protocol/review';
import { connect } from '../shared/host';

export const listener: { onScreen?: (screen: ReviewScreen) => void } = {};

export const host = connect<ReviewPageHost, ReviewPageView>({
  show: ({ snapshot, crash, ...rest }) =>
    listener.onScreen?.({ ...rest, snapshot: snapshot && unpack(snapshot), crash: crash && unpack(crash) }),
  takeFocus: () => window.focus(),
});

/** Awaits a call to the host, and shows what it says, or else `said`, or the error. Resolves to whether it worked. */
export const Attempt = createContext<(work: Promise<unknown>, said?: string) => Promise<boolean>>(undefined!);

/** Rests the focus on the output, where the arrows scroll and every other key is the review's. */
export function focusEvidence(): void {
  // The reviewer may be typing in another part of the editor.
  if (!document.hasFocus()) return;
  [...document.querySelectorAll<HTMLElement>('.scroller.text')].at(-1)?.focus({ preventScroll: true });
}
