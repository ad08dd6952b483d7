import * as vscode from 'vscode';
import { getOrAdd, memoize } from '../../core/base/collections';
import { regionName } from '../../core/base/format';
import type { App } from '../app/app';
import type { OpenCorpus } from '../app/open-corpus';
import { findSource, lineRange, suspectsOfRegion } from './suspects';

/** In Problems and the gutter, for each region. */
const MARKED = 3;
/** Ranking every region's suspects, and searching for their files, would hold up a quick run of verdicts. */
const PAUSE_MS = 1500;

async function diagnosticsOf(corpus: OpenCorpus): Promise<[vscode.Uri, vscode.Diagnostic[]][]> {
  const open =
    corpus.known?.regions.filter(({ status, accepted }) => status !== 'fixed' && accepted === undefined) ?? [];
  if (open.length === 0 || corpus.known?.isClassifier) return [];
  const found: [vscode.Uri, vscode.Diagnostic[]][] = [];
  for (const { symptoms, severity } of open) {
    const { root, suspects = [] } = await suspectsOfRegion(corpus, symptoms);
    for (const [rank, { file, line, score }] of suspects.slice(0, MARKED).entries()) {
      const uri = await getOrAdd(sourcesOf(corpus), file, () => findSource(root, file));
      const message = `Suspect ${rank + 1} for "${regionName(symptoms)}" (${severity}), score ${score.toFixed(2)}`;
      const level = rank === 0 ? vscode.DiagnosticSeverity.Warning : vscode.DiagnosticSeverity.Information;
      if (uri)
        found.push([
          uri,
          [Object.assign(new vscode.Diagnostic(lineRange(line), message, level), { source: 'CARIAL' })],
        ]);
    }
  }
  return found;
}

/** Searching the workspace after every verdict would be wasteful. */
const sourcesOf = memoize((_: OpenCorpus) => new Map<string, Promise<vscode.Uri | undefined>>());

/** Brings Problems and the gutter up to date with every corpus that has been read, whenever changes pause. */
export function markSuspects(app: App): void {
  const problems = app.own(vscode.languages.createDiagnosticCollection('carial'));
  const gutterIconPath = vscode.Uri.joinPath(app.context.extensionUri, 'media', 'suspect.svg');
  const gutter = app.own(vscode.window.createTextEditorDecorationType({ gutterIconPath, gutterIconSize: '75%' }));
  const decorate = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(
        gutter,
        (problems.get(editor.document.uri) ?? []).map(({ range }) => range),
      );
    }
  };
  let turn = 0;
  async function refresh(): Promise<void> {
    const own = ++turn;
    const results = await Promise.allSettled((await app.corpora.all()).map(diagnosticsOf));
    if (own !== turn) return;
    problems.clear();
    // A corpus that cannot be read says so in the view.
    problems.set(results.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])));
    decorate();
  }
  let timer: NodeJS.Timeout | undefined;
  app.own({ dispose: () => clearTimeout(timer) });
  app.own(
    app.corpora.onDidChange(() => {
      clearTimeout(timer);
      timer = setTimeout(() => void app.attempt(refresh), PAUSE_MS);
    }),
  );
  app.own(vscode.window.onDidChangeVisibleTextEditors(decorate));
}
