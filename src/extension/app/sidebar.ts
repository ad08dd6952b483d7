import { isDeepStrictEqual } from 'node:util';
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

/**
 * The view in the activity bar: a row for each corpus, and under it whatever features add.
 *
 * When told that a row has changed, the editor forgets every row under it until it has asked for them again, and a menu
 * on a forgotten row gives its command nothing. So the new rows are worked out first, a row stays the same object, and
 * the editor is told only of those that differ.
 */
export class CorpusTree implements vscode.TreeDataProvider<TreeNode>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<TreeNode[] | undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view = vscode.window.createTreeView(VIEW, {
    treeDataProvider: this,
    showCollapseAll: true,
    canSelectMany: true,
  });
  private readonly sources: Source[] = [];
  private readonly paths = new WeakMap<TreeNode, string>();
  /** The rows that the editor was given, by their parent. The corpora's is `this`. */
  private readonly given = new WeakMap<object, Promise<TreeNode[]>>();
  private readonly collapsed = new WeakSet<TreeNode>();
  private readonly limits = new Map<string, number>();
  private readonly parts: vscode.Disposable;
  private updating = Promise.resolve();
  private isStale = false;

  constructor(private readonly corpora: Corpora) {
    this.parts = vscode.Disposable.from(
      this.view,
      this.view.onDidCollapseElement(({ element }) => this.collapsed.add(element)),
      this.view.onDidExpandElement(({ element }) => this.collapsed.delete(element)),
      this.view.onDidChangeVisibility(() => this.refresh()),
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

  getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    if (!this.given.has(parent ?? this)) this.given.set(parent ?? this, this.list(parent));
    return this.given.get(parent ?? this)!;
  }

  dispose(): void {
    this.parts.dispose();
  }

  /** One update runs at a time, and none while the view is hidden. */
  private refresh(): void {
    this.isStale = true;
    const update = async (): Promise<void> => {
      if (!this.isStale || !this.view.visible) return;
      this.isStale = false;
      const changed = await this.update();
      if (changed.length > 0) this.changes.fire(changed.includes(undefined) ? undefined : (changed as TreeNode[]));
    };
    this.updating = this.updating.then(update, update);
  }

  /** Renews the rows under a parent, and gives those to draw again. Undefined stands for the whole view. */
  private async update(parent?: TreeNode): Promise<(TreeNode | undefined)[]> {
    const before = await this.given.get(parent ?? this)?.catch(() => []);
    if (!before) return [];
    if (parent && this.collapsed.has(parent)) {
      this.given.delete(parent);
      return [parent];
    }
    const known = new Map(before.map((row) => [this.paths.get(row), row]));
    const changed: (TreeNode | undefined)[] = [];
    const rows = (await this.list(parent)).map((fresh) => {
      const row = known.get(this.paths.get(fresh));
      if (row?.corpus !== fresh.corpus) return fresh;
      if (!isDeepStrictEqual(this.getTreeItem(row), this.getTreeItem(fresh))) changed.push(row);
      return Object.assign(row, fresh);
    });
    this.given.set(parent ?? this, Promise.resolve(rows));
    if (rows.length !== before.length || rows.some((row, at) => row !== before[at])) changed.push(parent);
    return changed.concat(...(await Promise.all(rows.map((row) => this.update(row)))));
  }

  private async list(parent?: TreeNode): Promise<TreeNode[]> {
    const path = (parent && this.paths.get(parent)) ?? '';
    const nodes = parent
      ? await this.childrenOf(parent, path)
      : (await this.corpora.all()).map((corpus, _, all) => corpusNode(corpus, all.length === 1));
    // The editor refuses two rows with one id, and every source reports the same failure to read a corpus.
    const unique = new Map(nodes.map((node) => [`${path}/${JSON.stringify([node.kind, node.key])}`, node]));
    for (const [id, node] of unique) this.paths.set(node, id);
    return [...unique.values()];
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
