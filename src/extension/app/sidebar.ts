import * as vscode from 'vscode';
import { messageOf } from '../../core/base/errors';
import type { Corpora } from './corpora';
import { isCancellation } from './dialogs';
import type { OpenCorpus } from './open-corpus';
import { icon, problemNode, type Children, type NodeKinds, type TreeNode } from './rows';

const VIEW = 'carial.corpora';
const PAGE_SIZE = 100;

interface Source {
  kind: string;
  order: number;
  children(parent: TreeNode): Children;
}

/** The view in the activity bar: a row for each corpus, and under it whatever features add. */
export class CorpusTree implements vscode.TreeDataProvider<TreeNode>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly sources: Source[] = [];
  private readonly paths = new WeakMap<TreeNode, string>();
  private readonly limits = new Map<string, number>();
  private readonly parts: vscode.Disposable;

  constructor(private readonly corpora: Corpora) {
    this.parts = vscode.Disposable.from(
      vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true, canSelectMany: true }),
      corpora.onDidChange(() => this.refresh()),
      vscode.commands.registerCommand('carial.showMore', (path: string, limit: number) => {
        this.limits.set(path, limit);
        this.refresh();
      }),
    );
  }

  /** Adds rows under every row of a kind. Lower orders come first: regions are at 20, and crash groups at 40. */
  add<K extends keyof NodeKinds>(kind: K, children: (parent: NodeKinds[K]) => Children, order = 50): void {
    this.sources.push({ kind, children, order });
    this.sources.sort((a, b) => a.order - b.order);
  }

  /** Needed only for what a corpus's own change event does not cover. */
  refresh(): void {
    this.changes.fire();
  }

  async show(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  getTreeItem(node: TreeNode): vscode.TreeItem {
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const { label, description } = node.item;
    const name = [typeof label === 'object' ? label.label : label, description].filter(Boolean).join(', ');
    return {
      // Otherwise a screen reader would be given the tooltip alone.
      accessibilityInformation: { label: name },
      ...node.item,
      id: this.paths.get(node),
      contextValue: [node.kind, ...(node.tags ?? [])].join(' '),
      collapsibleState: this.sourcesOf(node).length === 0 ? None : node.expanded ? Expanded : Collapsed,
    };
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    const path = (parent && this.paths.get(parent)) ?? '';
    const nodes = parent
      ? await this.childrenOf(parent, path)
      : (await this.corpora.all()).map((corpus, _, all) => corpusNode(corpus, all.length === 1));
    // The editor refuses two rows with one id, and every source reports the same failure to read a corpus.
    const unique = new Map(nodes.map((node) => [`${path}/${JSON.stringify([node.kind, node.key])}`, node]));
    for (const [id, node] of unique) this.paths.set(node, id);
    return [...unique.values()];
  }

  dispose(): void {
    this.parts.dispose();
  }

  private sourcesOf(node: TreeNode): Source['children'][] {
    const added = this.sources.filter(({ kind }) => kind === node.kind).map(({ children }) => children);
    return node.children ? [node.children, ...added] : added;
  }

  private async childrenOf(parent: TreeNode, path: string): Promise<TreeNode[]> {
    const { corpus } = parent;
    const limit = this.limits.get(path) ?? PAGE_SIZE;
    const lists = await Promise.all(
      this.sourcesOf(parent).map(async (children) => {
        try {
          // The overview first, since it reads the corpus under a progress notification.
          await corpus.overview();
          return await children(parent);
        } catch (error) {
          return [isCancellation(error) ? retryNode(corpus) : problemNode(corpus, messageOf(error), 'error')];
        }
      }),
    );
    const nodes: TreeNode[] = [];
    for (const list of lists) {
      for (const node of list) {
        if (nodes.length === limit) return [...nodes, moreNode(corpus, path, limit)];
        nodes.push(node);
      }
    }
    return nodes;
  }
}

const corpusNode = (corpus: OpenCorpus, expanded: boolean): TreeNode => ({
  corpus,
  kind: 'corpus',
  tags: vscode.workspace.getWorkspaceFolder(vscode.Uri.file(corpus.folder)) ? [] : ['outside'],
  key: corpus.folder,
  expanded,
  item: { label: corpus.name, tooltip: corpus.folder, iconPath: icon('database') },
});

const actionNode = (corpus: OpenCorpus, iconName: string, command: vscode.Command): TreeNode => ({
  corpus,
  kind: 'action',
  key: command.command,
  item: { label: command.title, iconPath: icon(iconName), command },
});

const moreNode = (corpus: OpenCorpus, path: string, limit: number): TreeNode =>
  actionNode(corpus, 'ellipsis', { title: 'Show more', command: 'carial.showMore', arguments: [path, 2 * limit] });

const retryNode = (corpus: OpenCorpus): TreeNode =>
  actionNode(corpus, 'refresh', {
    title: 'Reading was cancelled. Try again',
    command: 'carial.refresh',
  });
