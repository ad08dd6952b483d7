import * as vscode from 'vscode';
import { messageOf } from '../core/errors';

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
  function validateInput(text: string): string | undefined {
    try {
      check(text.trim());
      return undefined;
    } catch (error) {
      return unlinked(messageOf(error));
    }
  }
  return (await answered(vscode.window.showInputBox({ ...box, validateInput }))).trim();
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
