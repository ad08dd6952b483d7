import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Task } from '../../core/base/task';
import { EngineClient } from '../../node/engine/client';
import { folderStamp } from '../../node/engine/glance';
import type { EngineOptions } from '../../node/engine/protocol';
import type { Overview } from '../../protocol/types';
import { withProgress } from './dialogs';

const workspaceOf = (folder: string): string | undefined =>
  vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder))?.uri.fsPath;

/** Its path in the workspace, or its own name where it is the workspace or outside it. */
const corpusName = (folder: string): string =>
  path.relative(workspaceOf(folder) ?? folder, folder).replaceAll(path.sep, '/') || path.basename(folder);

function engineOptions(folder: string): EngineOptions {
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

export function watchFiles(folder: string, glob: string, listener: () => unknown): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(folder), glob));
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
  return watcher;
}

/** Short, so that the work is done while the reviewer starts to read, and not when the next verdict comes. */
const QUIET_MS = 50;

/** A corpus in the editor. It is read, in a worker of its own, only when something asks. */
export class OpenCorpus implements vscode.Disposable {
  readonly name: string;
  readonly engine: EngineClient;
  /** The latest overview, for what must not wait or start the engine. */
  known?: Overview;
  /** The execution whose verdict the Undo command took back, until the predictions table has gone to it. */
  undone?: string;

  private readonly changes = new vscode.EventEmitter<void>();
  /** Verdicts, executions or settings have changed, here or outside, and `overview()` is fresh. */
  readonly onDidChange = this.changes.event;
  private readonly endings = new vscode.EventEmitter<void>();
  /** The worker has ended. The next call starts another. */
  readonly onDidEndWorker = this.endings.event;
  private readonly closing = new vscode.EventEmitter<void>();
  readonly onDidClose = this.closing.event;

  private readonly options: EngineOptions;
  private watchers?: vscode.Disposable;
  private cached?: Promise<Overview>;
  private timer?: NodeJS.Timeout;
  private logStamp = '';
  /** Whether the worker holds the executions as they are on disk. */
  private isRead = false;
  private failed = false;
  private closed = false;

  constructor(
    readonly folder: string,
    workerScript: string,
  ) {
    this.name = corpusName(folder);
    this.options = engineOptions(folder);
    this.engine = new EngineClient(workerScript, this.options, () => {
      this.isRead = false;
      this.endings.fire();
    });
    this.watch();
  }

  get reviewsFolder(): string {
    return this.options.reviews ?? path.join(this.folder, 'reviews');
  }

  /** Cached until the next change. So is a failure to read the corpus. */
  overview(): Promise<Overview> {
    return (this.cached ??= this.read());
  }

  /** Forgets a reading that failed or was cancelled, since the user has asked for the corpus again. */
  allowRetry(): void {
    if (this.failed) this.cached = undefined;
  }

  /** Call after a verdict, or anything else that alters the overview. Calls in quick succession cost one refresh. */
  changed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh(), QUIET_MS);
  }

  /** Takes up the editor's settings anew. */
  reconfigure(): void {
    const options = engineOptions(this.folder);
    if (JSON.stringify(options) === JSON.stringify(this.options)) return;
    Object.assign(this.options, options);
    this.engine.dispose();
    this.watch();
    this.changedOutside();
  }

  dispose(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.closing.fire();
    vscode.Disposable.from(this.changes, this.endings, this.closing, this.watchers!, this.engine).dispose();
  }

  private async read(): Promise<Overview> {
    this.failed = false;
    try {
      this.logStamp = await folderStamp(this.reviewsFolder);
      const call = (task?: Task): Promise<Overview> => this.engine.call('overview', undefined, task);
      // However slow, a refresh after a verdict must not put a notification over the review.
      const isRead = this.isRead;
      this.isRead = true;
      return (this.known = await (isRead ? call() : withProgress(`Reading ${this.name}`, call)));
    } catch (error) {
      this.known = undefined;
      this.failed = true;
      this.isRead = false;
      throw error;
    } finally {
      // After the promise has settled, so that listeners find it ready.
      setImmediate(() => this.changes.fire());
    }
  }

  private async refresh(): Promise<void> {
    const before = this.cached;
    await Promise.allSettled([before]);
    if (this.closed || this.cached !== before) return;
    this.cached = undefined;
    await Promise.allSettled([this.overview()]);
  }

  private changedOutside(): void {
    if (this.cached || this.failed) this.changed();
  }

  private watch(): void {
    this.watchers?.dispose();
    const logs = path.basename(this.reviewsFolder);
    this.watchers = vscode.Disposable.from(
      watchFiles(this.folder, '{executions*,training*,carial.json,carial-files.json,shard-*.json}', () => {
        this.isRead = false;
        this.changedOutside();
      }),
      // From above, since the folder appears with the first verdict. Our own verdicts are already in the overview.
      watchFiles(path.dirname(this.reviewsFolder), `{${logs},${logs}/*.jsonl}`, async () => {
        if ((await folderStamp(this.reviewsFolder)) !== this.logStamp) this.changedOutside();
      }),
    );
  }
}
