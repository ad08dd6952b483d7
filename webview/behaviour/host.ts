import type { BehaviourHost } from '../../src/protocol/behaviour';
import { connect } from '../shared/host';

export const host = connect<BehaviourHost>();
