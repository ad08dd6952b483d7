import type { App } from './app';
import { statusBar } from './view/status-bar';
import { corpusView } from './view';
import { samples } from './samples';

export const FEATURES: readonly ((app: App) => void)[] = [statusBar, corpusView, samples];
