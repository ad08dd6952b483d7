import path from 'node:path';
import * as vscode from 'vscode';
import type { Place } from '../core/errors';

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
