import type { BehaviourHost, BehaviourView } from '../../src/core/views/behaviour';
import { connect } from '../shared/host';

export const listener: Partial<BehaviourView> = {};

export const host = connect<BehaviourHost, BehaviourView>({ changed: () => listener.changed?.() });
