import type * as vscode from 'vscode';
import { App } from './app';
import { FEATURES } from './features';

export function activate(context: vscode.ExtensionContext): void {
  const app = new App(context);
  for (const feature of FEATURES) feature(app);
}
