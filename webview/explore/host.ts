import type { ExploreHost, ExploreView } from '../../src/protocol/explore';
import { connect } from '../shared/host';

export const listener: Partial<ExploreView> = {};

export const host = connect<ExploreHost, ExploreView>({
  choose: (set) => listener.choose?.(set),
});
