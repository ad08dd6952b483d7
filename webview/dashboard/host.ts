import type { DashboardHost, DashboardView } from '../../src/core/views/dashboard-page';
import { connect } from '../shared/host';

export const listener: { onChange?: () => void } = {};

export const host = connect<DashboardHost, DashboardView>({ changed: () => listener.onChange?.() });
