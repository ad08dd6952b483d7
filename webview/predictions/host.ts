import type { PredictionsHost } from '../../src/core/views/predictions';
import { connect } from '../shared/host';

export const host = connect<PredictionsHost>();
