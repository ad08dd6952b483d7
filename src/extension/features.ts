import type { App } from './app';
import { statusBar } from './view/status-bar';

export const FEATURES: readonly ((app: App) => void)[] = [statusBar];
