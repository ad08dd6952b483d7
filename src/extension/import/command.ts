import path from 'node:path';
import * as vscode from 'vscode';
import { withoutOptions } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import type { EngineClient } from '../../node/engine/client';
import type { ImportRequest, ImportResult, ImportSource } from '../../node/import';
import { describeImport, describeReplacement } from '../../node/import/describe';
import type { App } from '../app/app';
import { answered, askPath, tell, withProgress } from '../app/dialogs';
import { runCommand } from '../app/pick';
import { confirmRequest, TITLE } from './form';
import { showNotes, withReading } from './reading';

const SOURCES: (vscode.QuickPickItem & {
  kindOfPath: 'file' | 'folder';
  ask: string;
  source(chosen: string): ImportSource;
})[] = [
  {
    label: 'Table',
    detail: "CSV or JSON Lines: a program's inputs and outputs, or a classifier's predictions",
    ask: 'Choose the table',
    kindOfPath: 'file',
    source: (table) => ({ table }),
  },
  {
    label: 'Folders',
    detail: 'Outputs, with inputs and coverage files of the same names',
    ask: 'Choose the folder of outputs',
    kindOfPath: 'folder',
    source: (outputs) => ({ outputs }),
  },
  {
    label: 'JUnit XML',
    detail: 'Test results, with the coverage of each test',
    ask: 'Choose the JUnit XML file',
    kindOfPath: 'file',
    source: (file) => ({ junit: [file] }),
  },
];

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
async function importUntilDone(request: ImportRequest & { root: string }, engine: EngineClient): Promise<ImportResult> {
  for (;;) {
    await confirmRequest(request, engine);
    request.out = path.resolve(request.root, request.out);
    if (!(await confirmReplacement(request, engine))) continue;
    try {
      return await runImport(request, engine);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const options = { modal: true, detail: withoutOptions(error.message) };
      await answered(vscode.window.showErrorMessage('Nothing was imported.', options, 'Change and Try Again'));
    }
  }
}

async function importExecutions(app: App): Promise<void> {
  const { ask, kindOfPath, source } = await answered(vscode.window.showQuickPick(SOURCES, { title: TITLE }));
  const chosen = await askPath(ask, kindOfPath);
  const workspace =
    vscode.workspace.getWorkspaceFolder(vscode.Uri.file(chosen)) ?? vscode.workspace.workspaceFolders?.[0];
  const root = workspace?.uri.fsPath ?? path.dirname(chosen);
  const request = { ...source(chosen), root, out: path.join(root, `${path.parse(chosen).name}-corpus`) };
  const result = await app.corpora.withWorker(request.out, (engine) => importUntilDone(request, engine));
  const corpus = await app.corpora.add(request.out);
  corpus.changed();
  showNotes(result.notes);
  const summary = `${describeImport(result)}. ${describeReplacement(result) ?? ''}`;
  tell(summary, { 'Start Review': () => runCommand('startReview', corpus) });
}

export function importFeature(app: App): void {
  app.command('carial.import', () => importExecutions(app));
}
