import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import type { EngineClient } from '../../node/engine/client';
import type { ImportRequest } from '../../node/engine/protocol';
import { describeImport, describeReplacement, type ImportResult } from '../../protocol/import';
import type { App } from '../app/app';
import { answered, askPath, tell, withProgress } from '../app/dialogs';
import { runCommand } from '../app/pick';
import { confirmRequest, TITLE, type Kind } from './form';
import { showNotes, withReading } from './reading';

async function confirmReplacement(request: ImportRequest, engine: EngineClient): Promise<boolean> {
  const names = await engine.run('filesToReplace', request);
  if (names.length === 0) return true;
  const detail = `This replaces ${names.join(', ')}. Reviews and settings are kept.`;
  const question = `${path.basename(request.out)} is already a corpus.`;
  return Boolean(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Replace'));
}

/** The form reads only the main table, so what a training table leaves open comes up here. */
function runImport(request: ImportRequest, engine: EngineClient): Promise<ImportResult> {
  const work = (): Promise<ImportResult> =>
    withProgress('Importing', (task) => engine.run('importCorpus', { ...request, replace: true }, task));
  if (!('table' in request) || request.training === undefined) return work();
  return withReading(request.training, (request.trainingReading ??= {}), engine, work);
}

/** Returns to the form after a refusal, so that one wrong column does not cost every answer. */
async function importUntilDone(
  kind: Kind,
  request: ImportRequest & { root: string },
  engine: EngineClient,
): Promise<ImportResult> {
  for (;;) {
    await confirmRequest(kind, request, engine);
    request.out = path.resolve(request.root, request.out);
    if (!(await confirmReplacement(request, engine))) continue;
    try {
      return await runImport(request, engine);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const options = { modal: true, detail: error.message };
      await answered(vscode.window.showErrorMessage('Nothing was imported.', options, 'Change and Try Again'));
    }
  }
}

async function importExecutions(app: App): Promise<void> {
  const kinds = app.corpora.withWorker('', (engine) => engine.run('importSources', undefined));
  const kind = await answered(vscode.window.showQuickPick(kinds, { title: TITLE }));
  const { key, label, many } = kind.main;
  const chosen = await askPath(label, kind.main.kind);
  const workspace =
    vscode.workspace.getWorkspaceFolder(vscode.Uri.file(chosen)) ?? vscode.workspace.workspaceFolders?.[0];
  const root = workspace?.uri.fsPath ?? path.dirname(chosen);
  const out = path.join(root, `${path.parse(chosen).name}-corpus`);
  const request = { [key]: many ? [chosen] : chosen, root, out } as unknown as ImportRequest & { root: string };
  const result = await app.corpora.withWorker(request.out, (engine) => importUntilDone(kind, request, engine));
  const corpus = await app.corpora.add(request.out);
  corpus.changed();
  showNotes(result.notes);
  const summary = `${describeImport(result)}. ${describeReplacement(result) ?? ''}`;
  tell(summary, { 'Start Review': () => runCommand('startReview', corpus) });
}

export function importFeature(app: App): void {
  app.command('carial.import', () => importExecutions(app));
}
