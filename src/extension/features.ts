import type { App } from './app';
import { statusBar } from './view/status-bar';
import { corpusView } from './view';
import { samples } from './samples';
import { reviewFeature } from './review';
import { captureCommands } from './capture/commands';
import { reports } from './report/export';
import { edits } from './edits/edits';
import { changes } from './changes/changes';
import { dashboardFeature } from './dashboard';
import { debugging } from './debug';
import { importFeature } from './import/command';
import { predictionsFeature } from './predictions';
import { signaturesFeature } from './signatures';
import { checksFeature } from './checks';
import { exploreFeature } from './explore';

export const FEATURES: readonly ((app: App) => void)[] = [
  statusBar,
  corpusView,
  samples,
  reviewFeature,
  captureCommands,
  reports,
  edits,
  changes,
  dashboardFeature,
  debugging,
  importFeature,
  predictionsFeature,
  signaturesFeature,
  checksFeature,
  exploreFeature,
];
