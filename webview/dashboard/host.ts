import type { DashboardHost } from '../../src/protocol/dashboard';
import { connect } from '../shared/host';

export const host = connect<DashboardHost>();
