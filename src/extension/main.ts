import type * as vscode from 'vscode';
import { App } from './app/app';
import { captureCommands } from './capture/commands';
import { samples } from './capture/samples';
import { checksFeature } from './checks';
import { signaturesFeature } from './checks/signatures';
import { debugging } from './debug';
import { exploreFeature } from './explore';
import { importFeature } from './import/command';
import { predictionsFeature } from './predictions';
import { reviewFeature } from './review';
import { dashboardFeature } from './review/dashboard';
import { edits } from './review/edits';
import { reports } from './review/export-report';
import { corpusView, statusBar } from './sidebar';
import { changes } from './sidebar/changes';

const FEATURES: readonly ((app: App) => void)[] = [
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

export function activate(context: vscode.ExtensionContext): void {
  const app = new App(context);
  for (const feature of FEATURES) feature(app);
}
