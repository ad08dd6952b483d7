import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf, type Place } from '../../core/base/errors';
import type { Progress, Task } from '../../core/base/task';

export const isCancellation = (error: unknown): boolean =>
  error instanceof vscode.CancellationError || (error as Error | undefined)?.name === 'AbortError';

/** The file and line with which an InputError's message begins, if an editor can show them. */
export function placeIn(message: string): Required<Place> | undefined {
  const [, file, line] = /^(.+?):(\d+): /.exec(message) ?? [];
  return file && path.isAbsolute(file) && !/\.gz$/i.test(file) ? { file, line: Number(line) } : undefined;
}

export async function showPlace({ file, line = 1 }: Place): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(file), {
    selection: new vscode.Range(line - 1, 0, line - 1, 0),
  });
}

/** For users' text in a notification or an input box's prompt, where [text](address) is a link that can run a command. */
export const unlinked = (text: string): string => text.replaceAll('](', '] (');

/** Notifies, and runs the action that is clicked, if any. */
export function tell(message: string, actions: Record<string, () => unknown> = {}): void {
  void vscode.window
    .showInformationMessage(unlinked(message), ...Object.keys(actions))
    .then((chosen) => chosen && actions[chosen]());
}

export const warn = (message: string): void => void vscode.window.showWarningMessage(`CARIAL: ${unlinked(message)}`);

/** The answer to a quick pick, input box or dialog. If the user dismissed it, the command ends in silence. */
export async function answered<T>(question: PromiseLike<T | undefined>): Promise<T> {
  const answer = await question;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

/** Asks for text, which is trimmed. While `check` throws, the box says why and takes no answer. */
export async function askChecked(box: vscode.InputBoxOptions, check: (text: string) => unknown): Promise<string> {
  async function validateInput(text: string): Promise<string | undefined> {
    try {
      await check(text.trim());
      return undefined;
    } catch (error) {
      return unlinked(messageOf(error));
    }
  }
  return (await answered(vscode.window.showInputBox({ ...box, validateInput }))).trim();
}

/** A quick pick that also gives what was typed, for an item that goes on to ask for a text. */
export function pickTyping<T extends vscode.QuickPickItem>(items: T[], title: string): Promise<[T, string]> {
  const box = Object.assign(vscode.window.createQuickPick<T>(), { items, title, matchOnDescription: true });
  const picked = new Promise<[T, string] | undefined>((resolve) => {
    box.onDidAccept(() => box.selectedItems[0] && resolve([box.selectedItems[0], box.value.trim()]));
    box.onDidHide(() => resolve(undefined));
    box.show();
  });
  return answered(picked).finally(() => box.dispose());
}

export async function askPath(title: string, kind: 'file' | 'folder'): Promise<string> {
  const [uri] = await answered(
    vscode.window.showOpenDialog({
      title,
      openLabel: 'Choose',
      canSelectFiles: kind === 'file',
      canSelectFolders: kind === 'folder',
      defaultUri: vscode.workspace.workspaceFolders?.[0].uri,
    }),
  );
  return uri.fsPath;
}

export const separator = (label: string): vscode.QuickPickItem => ({ label, kind: vscode.QuickPickItemKind.Separator });

/** Work that ends sooner shows nothing, so that quick calls do not flicker. */
const SHOW_AFTER_MS = 700;

/** Runs work under a notification with its progress and a Cancel button. */
export async function withProgress<T>(title: string, work: (task: Required<Task>) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let latest: Progress | undefined;
  let draw: (() => void) | undefined;
  const result = work({
    signal: controller.signal,
    progress(progress) {
      latest = progress;
      draw?.();
    },
  });
  const timer = setTimeout(() => {
    const options = { title: unlinked(title), location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (bar, token) => {
      token.onCancellationRequested(() => controller.abort());
      let drawn = 0;
      draw = () => {
        const percent = Math.max(drawn, 100 * (latest?.fraction ?? 0));
        bar.report({ message: latest && unlinked(latest.message), increment: percent - drawn || undefined });
        drawn = percent;
      };
      draw();
      return Promise.allSettled([result]);
    });
  }, SHOW_AFTER_MS);
  try {
    return await result;
  } finally {
    clearTimeout(timer);
  }
}
