import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { maxBy } from '../../core/collections';

const MOST_NAMESAKES = 200;

function sharedEnding(a: string, b: string): number {
  const [left, right] = [a, b].map((file) => file.split(/[\\/]/).reverse());
  const differs = left.findIndex((part, i) => part !== right[i]);
  return differs < 0 ? left.length : differs;
}

/** Java and Go name a file by its package, and other machines by their own folders: the best match by ending is taken. */
export async function findSource(root: string, file: string): Promise<vscode.Uri | undefined> {
  const direct = path.resolve(root, file);
  // Asking for a file on another host would send that host the user's credentials.
  if (!/^[\\/]{2}/.test(file) && existsSync(direct)) return vscode.Uri.file(direct);
  const name = path.win32.basename(file).replace(/[[\]{}*?]/g, '?');
  const namesakes = await vscode.workspace.findFiles(`**/${name}`, '**/node_modules/**', MOST_NAMESAKES);
  const best = maxBy(namesakes, (uri) => sharedEnding(file, uri.path));
  const equals = namesakes.filter((uri) => sharedEnding(file, uri.path) === sharedEnding(file, best!.path));
  // A bare file name in common is too little where the profile gives a folder too.
  return best && equals.length === 1 && sharedEnding(file, best.path) >= Math.min(2, file.split(/[\\/]/).length)
    ? best
    : undefined;
}

export const lineRange = (line: number): vscode.Range =>
  new vscode.Range(Math.max(0, line - 1), 0, Math.max(0, line - 1), 1000);
