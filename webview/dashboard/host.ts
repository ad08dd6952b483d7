import type { DashboardHost } from '../../src/core/views/dashboard-page';
import { connect } from '../shared/host';

export const host = connect<DashboardHost>();
