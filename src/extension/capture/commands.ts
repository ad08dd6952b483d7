import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import type { EngineClient } from '../../node/engine/client';
import { describeCapture, type CaptureRequest, type CaptureSummary } from '../../protocol/capture';
import type { App } from '../app/app';
import { askPath, tell, warn, withProgress } from '../app/dialogs';
import { pickCorpus, runCommand, type Target } from '../app/pick';
import type { Draft } from './form';

const LAST_DRAFT_KEY = 'lastCapture';

/** The corpora that this window is capturing into. */
const underWay = new Set<string>();

async function run(app: App, request: CaptureRequest, engine: EngineClient): Promise<CaptureSummary> {
  const { corpus } = request;
  if (underWay.has(corpus)) throw new InputError('a capture into this corpus is already under way', { file: corpus });
  underWay.add(corpus);
  try {
    // As before a task or a debug session: what runs is what the editor shows.
    await vscode.workspace.saveAll(false);
    const summary = await withProgress(path.basename(corpus), (task) => engine.run('capture', request, task));
    for (const note of summary.notes) warn(note);
    (await app.corpora.at(corpus))?.changed();
    return summary;
  } finally {
    underWay.delete(corpus);
  }
}

const askInputs = (): Promise<string> => askPath('Choose the folder of inputs', 'folder');

/** The program runs in the workspace folder. The corpus goes beside its inputs, if that is in the workspace. */
function draftFor(folder: string, last?: Draft): Draft {
  const inputs = path.resolve(folder);
  if (last?.settings.inputs?.[0] === inputs) return structuredClone(last);
  const owner = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder));
  const from = (owner ?? vscode.workspace.workspaceFolders?.[0])?.uri.fsPath ?? path.dirname(inputs);
  const parent = owner && inputs !== from ? path.dirname(inputs) : from;
  const corpus = path.join(parent, `${path.basename(inputs)}-corpus`);
  return { corpus, from, settings: { ...last?.settings, inputs: [inputs] } };
}

async function wantsRetry({ message }: InputError): Promise<boolean> {
  const options = { modal: true, detail: message };
  return Boolean(await vscode.window.showErrorMessage('The capture stopped.', options, 'Change and Try Again'));
}

/** Whether the user, if the folder is a corpus already, wants it captured anew. */
async function confirmReplacement({ corpus }: Draft, engine: EngineClient): Promise<boolean> {
  const names = await engine.run('filesToReplace', { out: corpus });
  if (names.length === 0) return true;
  const question = `${path.basename(corpus)} is already a corpus.`;
  const detail = `This replaces ${names.join(', ')} and the recorded command. Reviews and other settings are kept.`;
  return Boolean(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Replace'));
}

async function captureExecutions(app: App, folder?: unknown): Promise<void> {
  app.requireTrust('Capturing');
  // The form's schemas are slow to load, and most sessions never capture.
  const { askProgram, confirmDraft } = await import('./form');
  const { workspaceState } = app.context;
  const draft = draftFor(
    folder instanceof vscode.Uri ? folder.fsPath : await askInputs(),
    workspaceState.get(LAST_DRAFT_KEY),
  );
  const summary = await app.corpora.withWorker(draft.corpus, async (engine) => {
    await askProgram(draft, engine);
    for (;;) {
      await confirmDraft(draft, engine);
      try {
        if (!(await confirmReplacement(draft, engine))) continue;
        // The same answers resume a capture that was cancelled.
        await workspaceState.update(LAST_DRAFT_KEY, draft);
        return await run(app, { ...draft, replace: true }, engine);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (!(await wantsRetry(error))) throw new vscode.CancellationError();
      }
    }
  });
  tell(describeCapture(summary));
  await runCommand('startReview', await app.corpora.add(draft.corpus));
}

async function captureInto(app: App, target: Target, amend: () => Promise<Partial<CaptureRequest>>): Promise<void> {
  app.requireTrust('Capturing');
  const corpus = await pickCorpus(app, target);
  const request = { corpus: corpus.folder, from: corpus.folder, ...(await amend()) };
  const summary = await app.corpora.withWorker(corpus.folder, (engine) => run(app, request, engine));
  const { added = 0, changed = 0 } = summary.changes ?? {};
  const [action, command] = changed > 0 ? ['Review Changes', 'reviewChanges'] : ['Start Review', 'startReview'];
  tell(describeCapture(summary), added + changed > 0 ? { [action]: () => runCommand(command, corpus) } : {});
}

export function captureCommands(app: App): void {
  app.command('carial.capture', (folder?: unknown) => captureExecutions(app, folder));
  app.command('carial.captureAgain', (target: Target) => captureInto(app, target, async () => ({})));
  app.command('carial.addInputs', (target: Target) =>
    captureInto(app, target, async () => ({ onlyNew: true, settings: { inputs: [await askInputs()] } })),
  );
}
