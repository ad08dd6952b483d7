import path from 'node:path';
import * as vscode from 'vscode';
import type { OpenCorpus } from '../corpora/open-corpus';
import { placeIn } from '../errors';
import { icon, type TreeNode } from './nodes';

/** A warning or an error, which leads to its file and line if it names them. */
export function problemNode(corpus: OpenCorpus, message: string, level: 'warning' | 'error'): TreeNode {
  const place = placeIn(message);
  const selection = place && new vscode.Range(place.line - 1, 0, place.line - 1, 0);
  return {
    corpus,
    kind: 'problem',
    key: message,
    item: {
      label: message.replace(corpus.folder + path.sep, ''),
      tooltip: message,
      iconPath: icon(level, `list.${level}Foreground`),
      command: place && {
        title: 'Open File',
        command: 'vscode.open',
        arguments: [vscode.Uri.file(place.file), { selection }],
      },
    },
  };
}
