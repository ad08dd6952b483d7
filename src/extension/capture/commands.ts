import path from 'node:path';
import * as vscode from 'vscode';
import { withoutOptions } from '../../core/capture/command-line';
import { describeCapture, type CaptureRequest, type CaptureSummary } from '../../core/capture/request';
import { InputError } from '../../core/errors';
import { EngineClient } from '../../node/engine/client';
import type { App } from '../app';
import { answered, unlinked } from '../errors';
import { pickCorpus, type Target } from '../pick';
import { withProgress } from '../progress';
import type { Draft } from './form';

const LAST_DRAFT_KEY = 'lastCapture';

/** The corpora that this window is capturing into. */
const underWay = new Set<string>();

/** A capture has a worker of its own, so that a review can go on beside it. */
async function withWorker<T>(app: App, folder: string, use: (engine: EngineClient) => Promise<T>): Promise<T> {
  const engine = new EngineClient(app.corpora.workerScript, { folder });
  try {
    return await use(engine);
  } finally {
    engine.dispose();
  }
}

async function run(app: App, request: CaptureRequest, engine: EngineClient): Promise<CaptureSummary> {
  const { corpus } = request;
  if (underWay.has(corpus)) throw new InputError('a capture into this corpus is already under way', { file: corpus });
  underWay.add(corpus);
  try {
    // As before a task or a debug session: what runs is what the editor shows.
    await vscode.workspace.saveAll(false);
    const summary = await withProgress(path.basename(corpus), (task) => engine.run('capture', request, task));
    for (const note of summary.notes)
      void vscode.window.showWarningMessage(`CARIAL: ${unlinked(withoutOptions(note))}`);
    (await app.corpora.at(corpus))?.changed();
    return summary;
  } finally {
    underWay.delete(corpus);
  }
}

async function askInputs(): Promise<vscode.Uri> {
  const [folder] = await answered(
    vscode.window.showOpenDialog({
      title: 'Choose the folder of inputs',
      openLabel: 'Choose',
      canSelectFiles: false,
      canSelectFolders: true,
      defaultUri: vscode.workspace.workspaceFolders?.[0].uri,
    }),
  );
  return folder;
}

/** The program runs in the workspace folder. The corpus goes beside its inputs, if that is in the workspace. */
function draftFor(folder: vscode.Uri, last?: Draft): Draft {
  const inputs = path.resolve(folder.fsPath);
  if (last?.settings.inputs?.[0] === inputs) return structuredClone(last);
  const owner = vscode.workspace.getWorkspaceFolder(folder);
  const from = (owner ?? vscode.workspace.workspaceFolders?.[0])?.uri.fsPath ?? path.dirname(inputs);
  const parent = owner && inputs !== from ? path.dirname(inputs) : from;
  const corpus = path.join(parent, `${path.basename(inputs)}-corpus`);
  return { corpus, from, settings: { ...last?.settings, inputs: [inputs] } };
}

async function wantsRetry({ message }: InputError): Promise<boolean> {
  const options = { modal: true, detail: withoutOptions(message) };
  return Boolean(await vscode.window.showErrorMessage('The capture stopped.', options, 'Change and Try Again'));
}

async function captureExecutions(app: App, folder?: unknown): Promise<void> {
  app.requireTrust('Capturing');
  // The form's schemas are slow to load, and most sessions never capture.
  const { askProgram, confirmDraft } = await import('./form');
  const { workspaceState } = app.context;
  const draft = draftFor(folder instanceof vscode.Uri ? folder : await askInputs(), workspaceState.get(LAST_DRAFT_KEY));
  const summary = await withWorker(app, draft.corpus, async (engine) => {
    await askProgram(draft, engine);
    for (;;) {
      await confirmDraft(draft, engine);
      // The same answers resume a capture that was cancelled.
      await workspaceState.update(LAST_DRAFT_KEY, draft);
      try {
        return await run(app, draft, engine);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (!(await wantsRetry(error))) throw new vscode.CancellationError();
      }
    }
  });
  void vscode.window.showInformationMessage(describeCapture(summary));
  await vscode.commands.executeCommand('carial.startReview', await app.corpora.add(draft.corpus));
}

async function captureInto(app: App, target: Target, amend: () => Promise<Partial<CaptureRequest>>): Promise<void> {
  app.requireTrust('Capturing');
  const corpus = await pickCorpus(app, target);
  const request = { corpus: corpus.folder, from: corpus.folder, ...(await amend()) };
  const summary = await withWorker(app, corpus.folder, (engine) => run(app, request, engine));
  const { added = 0, changed = 0 } = summary.changes ?? {};
  const [action, command] =
    changed > 0 ? ['Review Changes', 'carial.reviewChanges'] : ['Start Review', 'carial.startReview'];
  const actions = added + changed > 0 ? [action] : [];
  void vscode.window.showInformationMessage(describeCapture(summary), ...actions).then((chosen) => {
    if (chosen) void vscode.commands.executeCommand(command, corpus);
  });
}

export function captureCommands(app: App): void {
  app.command('carial.capture', (folder?: unknown) => captureExecutions(app, folder));
  app.command('carial.captureAgain', (target: Target) => captureInto(app, target, async () => ({})));
  app.command('carial.addInputs', (target: Target) =>
    captureInto(app, target, async () => ({ onlyNew: true, settings: { inputs: [(await askInputs()).fsPath] } })),
  );
}
