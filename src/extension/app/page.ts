import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import type { EngineClient } from '../../node/engine/client';
import { PAGE_CHANNEL, type Housekeeping, type PageMemento, type Served } from '../../protocol/channel';
import type { App } from './app';
import { isCancellation } from './dialogs';
import type { OpenCorpus } from './open-corpus';

/** The document of the page built from `webview/NAME/main.tsx`, which draws itself into the body. */
function pageHtml(webview: vscode.Webview, pages: vscode.Uri, name: string): string {
  const nonce = crypto.randomUUID();
  const asset = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(pages, `${name}.${extension}`)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    // A sandboxed frame inherits this policy, and captured HTML must be shown with its own styles.
    `style-src ${webview.cspSource} 'unsafe-inline'`,
    `font-src ${webview.cspSource}`,
    'img-src data: blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  // @vscode-elements finds the icon font by the id of this link.
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>CARIAL ${name}</title>
    <link rel="stylesheet" id="vscode-codicon-stylesheet" href="${asset('css')}">
    <script defer nonce="${nonce}" src="${asset('js')}"></script>
  </head>
  <body></body>
</html>`;
}

/** `Host` is what the page may call, `View` what the host may call, and `State` the plain data that restores it. */
interface PageSpec<Host, View extends object, State> {
  /** The folder under `webview/`. The manifest must activate on `onWebviewPanel:carial.NAME`. */
  name: string;
  title(corpus: OpenCorpus): string;
  /** Gives the editor's own find widget. */
  find?: boolean;
  /** Called once for each panel, whether new or restored. */
  serve(page: Page<View, State>): Served<Host>;
}

/** One open panel. While hidden, its page is thrown away: when it loads, it asks the host for all that it shows. */
export class Page<View extends object, State> {
  /** Disposed of with the panel. */
  readonly subscriptions: vscode.Disposable[] = [];
  private readonly view: BirpcReturn<View, object>;
  private loaded = false;

  constructor(
    app: App,
    spec: PageSpec<object, View, State>,
    readonly panel: vscode.WebviewPanel,
    readonly corpus: OpenCorpus,
    private kept: State,
  ) {
    const { webview } = panel;
    this.view = createBirpc<View, object>(spec.serve(this), {
      ...PAGE_CHANNEL,
      bind: 'functions',
      post: (message) => this.loaded && webview.postMessage(message),
      on: (listener) =>
        void webview.onDidReceiveMessage((message: object) => ('loaded' in message ? this.greet() : listener(message))),
      onFunctionError(error) {
        if (!(error instanceof InputError) && !isCancellation(error)) app.log.error(error);
      },
    });
    this.subscriptions.push(
      corpus.onDidClose(() => panel.dispose()),
      corpus.onDidChange(() => this.changed()),
    );
    panel.onDidChangeViewState(() => {
      if (!panel.visible) this.loaded = false;
      if (panel.active) app.corpora.current = corpus;
    });
    panel.onDidDispose(() => {
      this.loaded = false;
      vscode.Disposable.from(...this.subscriptions).dispose();
    });

    const pages = vscode.Uri.joinPath(app.context.extensionUri, 'dist', 'pages');
    panel.title = spec.title(corpus);
    panel.iconPath = vscode.Uri.joinPath(app.context.extensionUri, 'media', 'icon.png');
    webview.options = { enableScripts: true, enableForms: true, localResourceRoots: [pages] };
    webview.html = pageHtml(webview, pages, spec.name);
  }

  /** Outlives a reload of the window. */
  get state(): State {
    return this.kept;
  }

  set state(state: State) {
    this.kept = state;
    this.tell({ memento: { folder: this.corpus.folder, state } });
  }

  /** Has the page ask again for what it shows, as any change to the corpus does. */
  changed(): void {
    this.tell({ changed: true });
  }

  /** An engine of the page's own, for long work that must not hold up a verdict. It ends with the panel. */
  ownEngine(): EngineClient {
    const engine = this.corpus.engine.another();
    this.subscriptions.push(
      engine,
      this.corpus.onDidEndWorker(() => engine.dispose()),
    );
    return engine;
  }

  /** Tells the page something, if it is showing. */
  notify<M extends keyof View>(method: M, ...args: View[M] extends (...args: infer A) => unknown ? A : never): void {
    if (this.loaded) void this.view.$callRaw({ method: method as string, args, event: true });
  }

  private tell(message: Housekeeping): void {
    if (this.loaded) void this.panel.webview.postMessage(message);
  }

  private greet(): void {
    this.loaded = true;
    this.state = this.kept;
  }
}

/** A kind of page, with at most one panel for each corpus. Make it while the feature starts. */
export class Pages<Host extends object, View extends object = object, State = undefined> {
  private readonly pages = new Map<OpenCorpus, Page<View, State>>();
  private readonly viewType: string;

  constructor(
    private readonly app: App,
    private readonly spec: PageSpec<Host, View, State>,
  ) {
    this.viewType = `carial.${spec.name}`;
    const deserializeWebviewPanel = async (
      panel: vscode.WebviewPanel,
      saved?: { memento?: PageMemento<State> },
    ): Promise<void> => {
      const memento = saved?.memento;
      const corpus = memento && (await app.corpora.at(memento.folder));
      // A tab is restored only when it is shown, and by then a command may have opened another.
      if (corpus && !this.pages.has(corpus)) this.adopt(panel, corpus, memento.state);
      else panel.dispose();
    };
    app.own(vscode.window.registerWebviewPanelSerializer(this.viewType, { deserializeWebviewPanel }));
  }

  of(corpus: OpenCorpus): Page<View, State> | undefined {
    return this.pages.get(corpus);
  }

  /** Brings the corpus's page to the front, as it is, or opens it with this state. */
  show(corpus: OpenCorpus, state: State, column = vscode.ViewColumn.Active): Page<View, State> {
    const page = this.pages.get(corpus);
    page?.panel.reveal();
    if (page) return page;
    const options = { enableFindWidget: this.spec.find };
    const panel = vscode.window.createWebviewPanel(this.viewType, this.spec.title(corpus), column, options);
    return this.adopt(panel, corpus, state);
  }

  private adopt(panel: vscode.WebviewPanel, corpus: OpenCorpus, state: State): Page<View, State> {
    const page = new Page(this.app, this.spec, panel, corpus, state);
    this.pages.set(corpus, page);
    panel.onDidDispose(() => this.pages.delete(corpus));
    return page;
  }
}
