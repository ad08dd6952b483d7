import * as vscode from 'vscode';
import { formatCount } from '../../core/base/format';
import { checksIn } from '../../node/engine/glance';
import { groupViolations } from '../../protocol/checks';
import type { CheckResult } from '../../protocol/types';
import type { App } from '../app/app';
import { watchFiles, type OpenCorpus } from '../app/open-corpus';

const LISTED_IN_A_GROUP = 20;

/** What a row of the Test Explorer stands for. A group and a violation have `ids`. */
export interface CheckRow {
  corpus: OpenCorpus;
  name?: string;
  ids?: string[];
}

/** A label draws $(name) as an icon, unless it is escaped. */
const asLabel = (text: string): string => text.replaceAll('$(', '\\$(');

/** The Test Explorer's rows: corpora, their checks, and after a run the groups and violations. A row's
 * description would replace its label for a screen reader, so all that it says is in the label. */
export class TestTree implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController('carial.checks', 'CARIAL');
  private readonly rows = new WeakMap<vscode.TestItem, CheckRow>();
  private readonly watchers = new Map<OpenCorpus, vscode.Disposable>();

  constructor(private readonly app: App) {
    let isWanted = false;
    const discover = (): Promise<void> => app.attempt(() => this.discover());
    this.controller.resolveHandler = () => {
      isWanted = true;
      return discover();
    };
    this.controller.refreshHandler = async () => {
      await Promise.all([...this.watchers.keys()].map((corpus) => this.list(corpus)));
    };
    app.own(app.corpora.onDidChange(() => isWanted && discover()));
  }

  rowOf(item: unknown): CheckRow | undefined {
    return this.rows.get(item as vscode.TestItem);
  }

  async list(corpus: OpenCorpus): Promise<vscode.TestItem | undefined> {
    const { file, checks, problem } = await checksIn(corpus.folder);
    const uri = vscode.Uri.file(file);
    const { items } = this.controller;
    if (checks.length === 0 && !problem) return void items.delete(corpus.folder);
    const root = items.get(corpus.folder) ?? this.item(corpus.folder, corpus.name, { corpus }, uri);
    root.error = problem;
    root.children.replace(
      checks.map(({ name, line }) => {
        const id = `check:${name}`;
        const item = root.children.get(id) ?? this.item(id, name, { corpus, name }, uri);
        return Object.assign(item, { range: new vscode.Range(line, 0, line, 0) });
      }),
    );
    items.add(root);
    return root;
  }

  /** Lists a result's violations under its check, and gives their rows by id. */
  showViolations(check: vscode.TestItem, { violations }: CheckResult): Map<string, vscode.TestItem> {
    const row = this.rowOf(check)!;
    const listed = new Map<string, vscode.TestItem>();
    const groups = groupViolations(violations).map(({ group, violations: members }, rank) => {
      const more = members.length > LISTED_IN_A_GROUP ? `the first ${LISTED_IN_A_GROUP} of ` : '';
      const label = `${group} (${more}${formatCount(members.length)})`;
      const item = this.item(`group:${rank}`, label, { ...row, ids: members.map(({ id }) => id) });
      item.sortText = sortKey(rank);
      members.slice(0, LISTED_IN_A_GROUP).forEach(({ id, message }, position) => {
        const child = this.item(`violation:${id}`, `${id}: ${message}`, { ...row, ids: [id] });
        item.children.add(Object.assign(child, { sortText: sortKey(position) }));
        listed.set(id, child);
      });
      return item;
    });
    check.children.replace(groups);
    return listed;
  }

  dispose(): void {
    vscode.Disposable.from(this.controller, ...this.watchers.values()).dispose();
  }

  private item(id: string, label: string, row: CheckRow, uri?: vscode.Uri): vscode.TestItem {
    // The editor joins ids with the null character.
    const item = this.controller.createTestItem(id.replaceAll('\0', '\\0'), asLabel(label), uri);
    this.rows.set(item, row);
    return item;
  }

  private async discover(): Promise<void> {
    const corpora = await this.app.corpora.all();
    for (const [corpus, watcher] of this.watchers) {
      if (corpora.includes(corpus)) continue;
      watcher.dispose();
      this.watchers.delete(corpus);
      this.controller.items.delete(corpus.folder);
    }
    const added = corpora.filter((corpus) => !this.watchers.has(corpus));
    for (const corpus of added)
      this.watchers.set(
        corpus,
        watchFiles(corpus.folder, 'carial.json', () => this.list(corpus)),
      );
    await Promise.all(added.map((corpus) => this.list(corpus)));
  }
}

const sortKey = (position: number): string => String(position).padStart(4, '0');
