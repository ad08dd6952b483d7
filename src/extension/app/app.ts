import * as vscode from 'vscode';
import { InputError, messageOf } from '../../core/base/errors';
import { Corpora } from './corpora';
import { isCancellation, placeIn, showPlace, unlinked } from './dialogs';
import { Documents } from './documents';
import { CorpusTree } from './sidebar';

/** What a feature is given. A feature is a function of this, listed in `features.ts`. */
export class App {
  readonly log: vscode.LogOutputChannel;
  readonly corpora: Corpora;
  readonly documents: Documents;
  readonly tree: CorpusTree;

  constructor(readonly context: vscode.ExtensionContext) {
    this.log = this.own(vscode.window.createOutputChannel('CARIAL', { log: true }));
    this.corpora = this.own(new Corpora(context));
    this.documents = this.own(new Documents(this.corpora));
    this.tree = this.own(new CorpusTree(this.corpora));
  }

  /** Disposes of it when the extension ends. */
  own<T extends vscode.Disposable>(disposable: T): T {
    this.context.subscriptions.push(disposable);
    return disposable;
  }

  /** Registers a command whose errors are shown to the user. One that is cancelled ends in silence. */
  command<Args extends unknown[]>(id: `carial.${string}`, run: (...args: Args) => unknown): void {
    const start = (args: Args): unknown => {
      if (this.hasLostRow(id, args)) throw new InputError('that row has just changed or gone, so nothing was done');
      return run(...args);
    };
    this.own(vscode.commands.registerCommand(id, (...args: Args) => this.attempt(() => start(args))));
  }

  /** For work that nobody awaits, such as an event's: never rejects, and shows the error instead. */
  async attempt<T>(work: () => T | PromiseLike<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!isCancellation(error)) void this.showError(error);
      return undefined;
    }
  }

  /** Call before running anything that a corpus names. `doing` begins a sentence: "Capturing". */
  requireTrust(doing: string): void {
    if (vscode.workspace.isTrusted) return;
    throw new InputError(
      `${doing} runs commands, which needs a trusted workspace. Run "Workspaces: Manage Workspace Trust" first`,
    );
  }

  /**
   * A menu gives undefined for a row that the editor no longer knows, where the palette gives no argument. So does the
   * view's title when no row has the focus.
   */
  private hasLostRow(id: string, args: unknown[]): boolean {
    const inTitle: { command: string }[] = this.context.extension.packageJSON.contributes.menus['view/title'];
    if (args.length === 0 || inTitle.some(({ command }) => command === id)) return false;
    const [row, selected] = args;
    return row === undefined || (Array.isArray(selected) && selected.includes(undefined));
  }

  private async showError(error: unknown): Promise<void> {
    const message = messageOf(error);
    const shown = `CARIAL: ${unlinked(message)}`;
    if (error instanceof InputError) {
      const place = placeIn(message);
      const chosen = await vscode.window.showErrorMessage(shown, ...(place ? ['Open File'] : []));
      if (place && chosen) await this.attempt(() => showPlace(place));
    } else {
      this.log.error(error instanceof Error ? error : message);
      if (await vscode.window.showErrorMessage(shown, 'Show Log')) this.log.show();
    }
  }
}
