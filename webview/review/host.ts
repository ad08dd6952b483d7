import type { ReviewPageHost, ReviewPageView, ReviewScreen } from '../../src/core/views/review-page';
import { connect } from '../shared/host';

export const listener: { onScreen?: (screen: ReviewScreen) => void } = {};

export const host = connect<ReviewPageHost, ReviewPageView>({
  show: (screen) => listener.onScreen?.(screen),
  takeFocus: () => window.focus(),
});
