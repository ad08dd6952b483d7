import path from 'node:path';
import * as vscode from 'vscode';
import type { App } from '../app/app';
import { answered, tell, withProgress } from '../app/dialogs';
import { pickCorpus, pickRegion, type Target } from '../app/pick';

const includeContent = (): boolean => vscode.workspace.getConfiguration('carial').get('report.includeContent', false);

async function exportReport(app: App, target: Target): Promise<void> {
  const corpus = await pickCorpus(app, target);
  const items = corpus.engine.run('reportFormats', undefined);
  const placeHolder = includeContent()
    ? 'The report will hold examples of inputs and outputs'
    : 'The report names executions, and holds none of their content';
  const {
    name: format,
    label,
    extension,
  } = await answered(vscode.window.showQuickPick(items, { title: 'Export a report', placeHolder }));
  const defaultUri = vscode.Uri.file(path.join(corpus.folder, `report.${extension}`));
  const uri = await answered(
    vscode.window.showSaveDialog({ title: 'Save the report', defaultUri, filters: { [label]: [extension] } }),
  );
  const params = { format, file: uri.fsPath, includeContent: includeContent() };
  await withProgress('Writing the report', (task) => corpus.engine.call('exportReport', params, task));

  // A browser on this side of a remote window could not reach the file.
  const inBrowser = format === 'html' && vscode.env.remoteName === undefined;
  const open = (): PromiseLike<unknown> =>
    inBrowser ? vscode.env.openExternal(uri) : vscode.commands.executeCommand('vscode.open', uri);
  tell(`Exported ${path.basename(uri.fsPath)}.`, { Open: () => app.attempt(open) });
}

async function copyBugReport(app: App, target: Target): Promise<void> {
  const { corpus, region } = await pickRegion(app, target);
  const text = await corpus.engine.call('bugReport', { symptoms: region.symptoms, includeContent: includeContent() });
  await vscode.env.clipboard.writeText(text);
  tell('Copied the region as a bug report, in Markdown.');
}

export function reports(app: App): void {
  app.command('carial.exportReport', (target: Target) => exportReport(app, target));
  app.command('carial.copyBugReport', (target: Target) => copyBugReport(app, target));
}
