import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { EngineClient } from '../../node/engine/client';
import { OpenCorpus } from './open-corpus';

const EXECUTIONS_FILES = '**/[eE]xecutions*.{jsonl,jsonl.gz}';
const NOT_SEARCHED = '**/{node_modules,.*}/**';
const ADDED_KEY = 'addedCorpora';
const RESCAN_AFTER_MS = 500;

/** As the editor spells it: on Windows, with a small drive letter. */
const normalised = (folder: string): string => vscode.Uri.file(path.resolve(folder)).fsPath;

/** The corpora in the workspace, and those that were added from outside it. */
export class Corpora implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  /** A corpus has come, gone or changed, or another is the current one. */
  readonly onDidChange = this.changes.event;

  private readonly workerScript: string;
  private readonly open = new Map<string, OpenCorpus>();
  private readonly listeners: vscode.Disposable;
  private scanned: Promise<void>;
  private timer?: NodeJS.Timeout;
  private lastUsed?: OpenCorpus;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.workerScript = context.asAbsolutePath('dist/engine.worker.cjs');
    const soon = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.rescan(), RESCAN_AFTER_MS);
    };
    // A folder that is moved or deleted gives one event, for itself and not for its files.
    const watcher = vscode.workspace.createFileSystemWatcher('**', false, true, false);
    this.listeners = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(({ path: file }) => /\/(executions[^/]*|[^/.]+)$/i.test(file) && soon()),
      watcher.onDidDelete(({ fsPath }) => this.isAffectedBy(fsPath) && soon()),
      vscode.workspace.onDidChangeWorkspaceFolders(soon),
      vscode.workspace.onDidChangeConfiguration(() => this.open.forEach((corpus) => corpus.reconfigure())),
    );
    this.scanned = this.scan();
  }

  /** The one last worked on, or the only one. */
  get current(): OpenCorpus | undefined {
    return this.open.size === 1 ? [...this.open.values()][0] : this.lastUsed;
  }

  set current(corpus: OpenCorpus) {
    if (corpus === this.lastUsed) return;
    this.lastUsed = corpus;
    this.changes.fire();
  }

  /** By name, once the workspace has been searched. */
  async all(): Promise<OpenCorpus[]> {
    await this.scanned;
    return [...this.open.values()].sort((a, b) => a.name.localeCompare(b.name));
  }

  async at(folder: string): Promise<OpenCorpus | undefined> {
    await this.scanned;
    return this.open.get(normalised(folder));
  }

  /** Lists a corpus at once, wherever it lies, and remembers it for this workspace. */
  async add(folder: string): Promise<OpenCorpus> {
    await this.scanned;
    const corpus = this.open.get(normalised(folder)) ?? this.admit(normalised(folder));
    await this.context.workspaceState.update(ADDED_KEY, [...new Set([...this.added, corpus.folder])]);
    this.lastUsed = corpus;
    this.announce();
    return corpus;
  }

  /** Takes back `add`. No file is touched. */
  async forget({ folder }: OpenCorpus): Promise<void> {
    const others = this.added.filter((other) => other !== folder);
    await this.context.workspaceState.update(ADDED_KEY, others);
    await this.rescan();
  }

  /** For a job that makes a corpus. It has a worker of its own, so that a review can go on beside it. */
  async withWorker<T>(folder: string, use: (engine: EngineClient) => Promise<T>): Promise<T> {
    const engine = new EngineClient(this.workerScript, { folder });
    return use(engine).finally(() => engine.dispose());
  }

  rescan(): Promise<void> {
    const scan = (): Promise<void> => this.scan();
    return (this.scanned = this.scanned.then(scan, scan));
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.listeners, this.changes, ...this.open.values()).dispose();
  }

  private get added(): string[] {
    return this.context.workspaceState.get(ADDED_KEY, []);
  }

  private isAffectedBy(deleted: string): boolean {
    const holder = /^executions/i.test(path.basename(deleted)) ? path.dirname(deleted) : deleted;
    return [...this.open.keys()].some((folder) => (folder + path.sep).startsWith(holder + path.sep));
  }

  private async scan(): Promise<void> {
    const files = await vscode.workspace.findFiles(EXECUTIONS_FILES, NOT_SEARCHED);
    const folders = new Set([...files.map(({ fsPath }) => path.dirname(fsPath)), ...this.added.filter(existsSync)]);
    for (const [folder, corpus] of this.open) {
      if (folders.has(folder)) continue;
      this.open.delete(folder);
      if (this.lastUsed === corpus) this.lastUsed = undefined;
      corpus.dispose();
    }
    for (const folder of folders) if (!this.open.has(folder)) this.admit(folder);
    this.announce();
  }

  private admit(folder: string): OpenCorpus {
    const corpus = new OpenCorpus(folder, this.workerScript);
    corpus.onDidChange(() => this.changes.fire());
    this.open.set(folder, corpus);
    return corpus;
  }

  private announce(): void {
    void vscode.commands.executeCommand('setContext', 'carial.corpora', this.open.size > 0 ? 'some' : 'none');
    this.changes.fire();
  }
}
