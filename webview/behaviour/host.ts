import type { BehaviourHost } from '../../src/core/views/behaviour';
import { connect } from '../shared/host';

export const host = connect<BehaviourHost>();
