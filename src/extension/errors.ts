import path from 'node:path';
import * as vscode from 'vscode';
import type { Place } from '../core/errors';

export const isCancellation = (error: unknown): boolean =>
  error instanceof vscode.CancellationError || (error as Error | undefined)?.name === 'AbortError';

/** For users' text in a notification or an input box's prompt, where [text](address) is a link that can run a command. */
export const unlinked = (text: string): string => text.replaceAll('](', '] (');

/** The answer to a quick pick, input box or dialog. If the user dismissed it, the command ends in silence. */
export async function answered<T>(question: PromiseLike<T | undefined>): Promise<T> {
  const answer = await question;
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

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
