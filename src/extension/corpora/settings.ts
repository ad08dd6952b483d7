import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { EngineOptions } from '../../node/engine/engine';

const workspaceOf = (folder: string): string | undefined =>
  vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder))?.uri.fsPath;

/** Its path in the workspace, or its own name where it is the workspace or outside it. */
export const corpusName = (folder: string): string =>
  path.relative(workspaceOf(folder) ?? folder, folder).replaceAll(path.sep, '/') || path.basename(folder);

export function engineOptions(folder: string): EngineOptions {
  const settings = vscode.workspace.getConfiguration('carial', vscode.Uri.file(folder));
  const root = workspaceOf(folder) ?? folder;
  const elsewhere = settings.get('reviewsFolder', '').trim();
  // Corpora never share a log: their ids may be the same.
  const own = path.relative(path.dirname(root), folder);
  return {
    folder,
    reviewer: settings.get<string>('reviewer'),
    reviews: elsewhere ? path.resolve(root, elsewhere.replace(/^~(?=$|[\\/])/, homedir), own) : undefined,
  };
}
