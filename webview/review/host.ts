import { unpack } from '../../src/core/views/packed';
import type { ReviewPageHost, ReviewPageView, ReviewScreen } from '../../src/core/views/review-page';
import { connect } from '../shared/host';

export const listener: { onScreen?: (screen: ReviewScreen) => void } = {};

export const host = connect<ReviewPageHost, ReviewPageView>({
  show: ({ snapshot, crash, ...rest }) =>
    listener.onScreen?.({ ...rest, snapshot: snapshot && unpack(snapshot), crash: crash && unpack(crash) }),
  takeFocus: () => window.focus(),
});
