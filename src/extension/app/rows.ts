import path from 'node:path';
import * as vscode from 'vscode';
import type { CrashGroupView, RegionSummary } from '../../protocol/types';
import { placeIn } from './dialogs';
import type { OpenCorpus } from './open-corpus';
import type { Subject } from './pick';

/** Only as many are taken as are shown, so a long list is best a generator: see `lazily`. */
export type Children = Iterable<TreeNode> | Promise<Iterable<TreeNode>>;

/** A row of the CARIAL view. Its menus' commands receive it as their target. */
export interface TreeNode extends Subject {
  /** With `tags`, its context value: `region open accepted`. Menus test for one word: `viewItem =~ /\bregion\b/`. */
  kind: string;
  tags?: string[];
  /** Unique among its siblings, and the same after a refresh, so that it stays expanded and selected. */
  key: string;
  item: vscode.TreeItem;
  children?(): Children;
  expanded?: boolean;
}

/** The rows to which any feature can add children. */
export interface NodeKinds {
  corpus: TreeNode;
  region: TreeNode & { region: RegionSummary };
  execution: TreeNode & { id: string };
  crashGroup: TreeNode & { crashGroup: CrashGroupView };
}

export const icon = (name: string, colour?: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);

export function* lazily<T>(things: Iterable<T>, toNode: (thing: T) => TreeNode): Generator<TreeNode> {
  for (const thing of things) yield toNode(thing);
}

/** A heading with rows under it. */
export const sectionNode = (
  corpus: OpenCorpus,
  kind: string,
  item: vscode.TreeItem,
  children: () => Children,
): TreeNode => ({ corpus, kind, key: kind, item, children });

/** A click shows the execution on the review page, unless `item` has a command of its own. */
export function executionNode(
  corpus: OpenCorpus,
  id: string,
  item: vscode.TreeItem = {},
  tags: string[] = [],
): NodeKinds['execution'] {
  const command = { title: 'Review Execution', command: 'carial.reviewExecution', arguments: [{ corpus, id }] };
  return { corpus, id, kind: 'execution', tags, key: id, item: { label: id, command, ...item } };
}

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
