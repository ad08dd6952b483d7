import * as vscode from 'vscode';
import { getOrAdd, memoize } from '../../core/collections';
import { InputError } from '../../core/errors';
import { regionName } from '../../core/format';
import { regionKey } from '../../core/review/verdict';
import type { Overview } from '../../core/views/overview';
import type { RegionSuspects, Suspect } from '../../core/views/suspects';
import type { App } from '../app';
import type { OpenCorpus } from '../corpora/open-corpus';
import { pickRegion, type Target } from '../pick';
import { icon, sectionNode, type NodeKinds, type TreeNode } from '../tree/nodes';
import { findSource, lineRange } from './source-files';

/** In Problems and the gutter, for each region. */
const MARKED = 3;

type Suspects = { root: string; regions: RegionSuspects[] };

const byOverview = new WeakMap<Overview, Promise<Suspects>>();

async function suspectsOf(corpus: OpenCorpus): Promise<Suspects> {
  return getOrAdd(byOverview, await corpus.overview(), () => corpus.engine.call('suspects'));
}

async function suspectsOfRegion(
  corpus: OpenCorpus,
  symptoms: readonly string[],
): Promise<Partial<RegionSuspects> & { root: string }> {
  const { root, regions } = await suspectsOf(corpus);
  return { root, ...regions.find((region) => regionKey(region.symptoms) === regionKey(symptoms)) };
}

async function open(root: string, { file, line }: Suspect): Promise<void> {
  const uri = await findSource(root, file);
  if (!uri)
    throw new InputError(
      `"${file}" is not in ${root}, nor anywhere in this workspace. Add the program's folder to the workspace`,
    );
  const { start } = lineRange(line);
  await vscode.window.showTextDocument(uri, { selection: new vscode.Range(start, start) });
}

async function regionRows({ corpus, region }: NodeKinds['region']): Promise<TreeNode[]> {
  const { suspects = [], related = [] } = await suspectsOfRegion(corpus, region.symptoms);
  const suspectRow = (suspect: Suspect, rank: number): TreeNode => {
    const place = `${suspect.file}:${suspect.line}`;
    const command = { title: 'Open Suspect', command: 'carial.openSuspect', arguments: [{ corpus, region }, rank] };
    const description = `${suspect.name ? `${place} · ` : ''}${suspect.score.toFixed(2)}`;
    const tooltip =
      `${suspect.name} ${place}\nScore ${suspect.score.toFixed(2)}: how well running it separates the region from passes`.trim();
    return {
      corpus,
      kind: 'suspect',
      key: place,
      item: { label: suspect.name || place, description, tooltip, iconPath: icon('target'), command },
    };
  };
  const relatedRow = (symptoms: readonly string[]): TreeNode => ({
    corpus,
    kind: 'related',
    key: regionKey(symptoms),
    item: { label: regionName(symptoms), iconPath: icon('link') },
  });
  const section = (kind: string, label: string, shape: string, rows: TreeNode[]): TreeNode[] =>
    rows.length > 0
      ? [sectionNode(corpus, kind, { label, description: `${rows.length}`, iconPath: icon(shape) }, () => rows)]
      : [];
  return [
    ...section('suspects', 'Suspects', 'target', suspects.map(suspectRow)),
    ...section('relatedRegions', 'Related regions', 'link', related.map(relatedRow)),
  ];
}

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

/** Keeps Problems and the gutter in step with every corpus that has been read. */
function markSuspects(app: App): void {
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
  app.own(app.corpora.onDidChange(() => void app.attempt(refresh)));
  app.own(vscode.window.onDidChangeVisibleTextEditors(decorate));
}

export function showSuspects(app: App): void {
  app.tree.add('region', regionRows, 10);
  markSuspects(app);
  app.command('carial.openSuspect', async (target: Target, rank?: unknown) => {
    const { corpus, region } = await pickRegion(app, target);
    const { root, suspects = [] } = await suspectsOfRegion(corpus, region.symptoms);
    // A menu passes the selected rows in second place.
    const suspect = suspects[typeof rank === 'number' ? rank : 0];
    if (!suspect) throw new InputError('this region has no suspect. Suspects need a failure that has coverage');
    await open(root, suspect);
  });
}
