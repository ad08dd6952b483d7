import type { PredictionsHost, PredictionsView } from '../../src/core/views/predictions';
import { connect } from '../shared/host';

export const listener: { onChange?: () => void } = {};

export const host = connect<PredictionsHost, PredictionsView>({ changed: () => listener.onChange?.() });
