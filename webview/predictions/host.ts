import type { PredictionsHost } from '../../src/protocol/predictions';
import { connect } from '../shared/host';

export const host = connect<PredictionsHost>();
